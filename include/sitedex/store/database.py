"""Connections to the index database."""

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Engine, create_engine
from sqlalchemy.exc import OperationalError

from sitedex.errors import UsageError

OLDEST_POSTGRESQL = 15
_CONNECTION_DEFAULTS = {"connect_timeout": "10", "application_name": "sitedex", "client_encoding": "utf8"}


class DatabaseUnreachable(Exception):
    """Unlike a UsageError it may pass, so Airflow retries the task."""


def connect(url: str) -> Engine:
    """An engine for a libpq URL, tried once so that a wrong address is told in one sentence."""
    try:
        parameters = _CONNECTION_DEFAULTS | conninfo_to_dict(_without_driver(url))
    except psycopg.ProgrammingError:
        # libpq's own message would quote the password.
        raise UsageError("the database address is not a URL such as postgresql://user@host:5432/name") from None
    engine = create_engine(
        "postgresql+psycopg://",
        # Prepared statements are session state, which a transaction-mode pooler does not keep.
        connect_args=parameters | {"prepare_threshold": None},
        use_native_hstore=False,
        hide_parameters=True,
        max_overflow=-1,
    )
    try:
        with engine.connect():
            version = engine.dialect.server_version_info or ()
    except OperationalError as error:
        raise DatabaseUnreachable(f"cannot reach the database: {first_line(error.orig)}") from None
    if version < (OLDEST_POSTGRESQL,):
        raise UsageError(f"sitedex needs PostgreSQL {OLDEST_POSTGRESQL} or later, and this is {version[0]}")
    return engine


def first_line(error: BaseException | None) -> str:
    return " ".join(str(error).partition("\n")[0].split())


def _without_driver(url: str) -> str:
    """SQLAlchemy users write postgresql+psycopg://, which libpq does not know."""
    scheme, separator, rest = url.strip().partition("://")
    return scheme.partition("+")[0] + separator + rest
