"""Keeps the database's schema at the version that this code needs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from psycopg.errors import InsufficientPrivilege, ReadOnlySqlTransaction
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from sitedex.errors import UsageError
from sitedex.inputs import environment
from sitedex.store.database import connect, first_line
from sitedex.store.queries import Queries

if TYPE_CHECKING:
    from alembic.config import Config

SQL = Queries(__file__)
MIGRATIONS = Path(__file__).parent / "migrations"
LATEST = max(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def open_database(url: str) -> Engine:
    """An engine whose database has the latest schema."""
    engine = connect(url)
    with engine.connect() as connection:
        current = revision(connection)
    if current != LATEST:
        if not environment.auto_migrate():
            raise UsageError("the database's schema is older than this sitedex: run `sitedex db migrate`")
        migrate(engine)
    return engine


def revision(connection: Connection) -> str | None:
    """The schema's version, or None in an empty database. A version newer than this code is refused."""
    if not SQL.has_version_table(connection).scalar():
        return None
    with _needing_the_right_to("read"):
        current: str | None = SQL.version(connection).scalar()
    if current and current > LATEST:
        raise UsageError(f"the database's schema ({current}) is newer than this sitedex ({LATEST}): upgrade sitedex")
    return current


def migrate(engine: Engine) -> None:
    """Upgrades in one transaction. Of several callers at once, one does the work and the others wait for it."""
    from alembic import command

    with _needing_the_right_to("create"), engine.begin() as connection:
        SQL.lock(connection)
        if revision(connection) == LATEST:
            return
        check_encoding(connection)
        config = _alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, LATEST)


def check_encoding(connection: Connection) -> None:
    if (encoding := SQL.encoding(connection).scalar()) != "UTF8":
        raise UsageError(f"the database's encoding is {encoding}: create one with `createdb -E UTF8 -T template0`")


def migration_script(current: str | None) -> str:
    """The SQL that `migrate` would run on a database at this version."""
    from alembic import command

    config = _alembic_config()
    config.output_buffer = script = io.StringIO()
    command.upgrade(config, f"{current}:{LATEST}" if current else LATEST, sql=True)
    return script.getvalue()


@contextmanager
def _needing_the_right_to(action: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if isinstance(error.orig, InsufficientPrivilege | ReadOnlySqlTransaction):
            raise UsageError(f"the database user may not {action} sitedex's schema: {first_line(error.orig)}") from None
        raise


def _alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
