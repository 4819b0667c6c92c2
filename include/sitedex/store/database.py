"""Connections to the index database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.exc import OperationalError, ProgrammingError

from sitedex.errors import UsageError

OLDEST_POSTGRESQL = 15
_CONNECTION_DEFAULTS = {
    "connect_timeout": "10",
    "application_name": "sitedex",
    "client_encoding": "utf8",
    # Detects a dead server, as in a failover, after a minute. The system's default is two hours.
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
}
# libpq would read the rest of such a password as a host or a database, and print it in its error.
_UNESCAPED_PASSWORD = re.compile(r"\w+://[^@/]*[@/][^?]*@")


class DatabaseUnreachable(Exception):
    """May be temporary, unlike a UsageError, so Airflow retries the task."""


def connect(url: str, *, pre_ping: bool = False, pool_size: int = 5) -> Engine:
    """An engine for a libpq URL, connected once so that a wrong address gives a clear error at once.

    `pre_ping` tries each pooled connection before use. It is for servers, which outlive a restart of the database.
    """
    engine = create_engine(
        "postgresql+psycopg://",
        # Prepared statements are session state, which a transaction-mode pooler does not keep.
        connect_args=_CONNECTION_DEFAULTS | _parameters(url) | {"prepare_threshold": None},
        # Locks and leases count on each statement seeing the latest commits, whatever the database's default.
        isolation_level="READ COMMITTED",
        use_native_hstore=False,
        hide_parameters=True,
        pool_size=pool_size,
        max_overflow=-1,
        pool_pre_ping=pre_ping,
    )
    try:
        with engine.connect():
            version = engine.dialect.server_version_info or ()
    except OperationalError as error:
        raise DatabaseUnreachable(f"cannot reach the database: {first_line(error.orig)}") from None
    except ProgrammingError as error:
        raise UsageError(f"the database address has a wrong setting: {first_line(error.orig)}") from None
    if version < (OLDEST_POSTGRESQL,):
        raise UsageError(f"sitedex needs PostgreSQL {OLDEST_POSTGRESQL} or later, and this is {version[0]}")
    return engine


@contextmanager
def disposing(engine: Engine) -> Iterator[Engine]:
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def durable_transaction(engine: Engine) -> Iterator[Connection]:
    """Its commit waits for the disk. Use it for what no crawl would repeat, such as a takedown or a grant."""
    with engine.begin() as connection:
        # The other values wait for the disk already, and some of them for a standby too.
        if connection.exec_driver_sql("show synchronous_commit").scalar() == "off":
            connection.exec_driver_sql("set local synchronous_commit = on")
        yield connection


def first_line(error: BaseException | None) -> str:
    return " ".join(str(error).partition("\n")[0].split())


def _parameters(url: str) -> dict[str, Any]:
    address = _without_driver(url)
    if _UNESCAPED_PASSWORD.match(address):
        raise UsageError("the database address has @ or / in its user or password: percent-encode them as %40 and %2F")
    try:
        return conninfo_to_dict(address)
    except psycopg.ProgrammingError:
        # libpq's own message would quote the password.
        raise UsageError("the database address is not a URL such as postgresql://user@host:5432/name") from None


def _without_driver(url: str) -> str:
    """SQLAlchemy users write postgresql+psycopg://, which libpq does not know."""
    return re.sub(r"^(\w+)\+\w+://", r"\1://", url.strip())
