"""Whether the database can hold vectors."""

from psycopg.errors import FeatureNotSupported, InsufficientPrivilege, UndefinedFile
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from sitedex.errors import UsageError
from sitedex.installation.packages import pgvector_hint
from sitedex.store.queries import Queries

SQL = Queries(__file__)
_FIRST_WITH_HNSW = [0, 5]


def pgvector_version(connection: Connection) -> str | None:
    """The version that is or can be enabled, or None if the server has none. Changes nothing.

    It tries to enable it, because the catalogues show neither Debian's `extension_destdir` nor a managed service's
    rules.
    """
    trial = connection.begin_nested()
    try:
        SQL.enable(connection)
        version: str = SQL.version(connection).scalar_one()
        return version
    except DBAPIError as error:
        if isinstance(error.orig, FeatureNotSupported | UndefinedFile):
            return None
        if isinstance(error.orig, InsufficientPrivilege):
            raise UsageError(
                "pgvector is not enabled: have an administrator run `create extension vector` in this database"
            ) from None
        raise
    finally:
        trial.rollback()


def check_pgvector(connection: Connection) -> str:
    """Returns its version, or raises an error that says what to do."""
    version = pgvector_version(connection)
    if version is None:
        major = int((connection.dialect.server_version_info or (0,))[0])
        raise UsageError(
            f"embeddings need the extension pgvector, which the database lacks: {pgvector_hint(major)}; "
            "on a managed service, allow the extension `vector`"
        )
    if [int(part) for part in version.split(".")[:2]] < _FIRST_WITH_HNSW:
        raise UsageError(
            f"pgvector {version} is too old: install 0.5 or later, and run `alter extension vector update`"
        )
    return version
