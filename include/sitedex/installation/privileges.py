"""Whether the database user may do what a crawl does."""

from sqlalchemy import Connection

from sitedex.errors import UsageError
from sitedex.store.queries import Queries
from sitedex.store.upgrade import check_encoding

SQL = Queries(__file__)


def check_privileges(connection: Connection) -> None:
    """Raises UsageError if not. It changes nothing, and works before the schema exists."""
    facts = SQL.facts(connection).one()
    if facts.is_read_only:
        raise UsageError("the database is read-only: give the address of the primary server, not of a replica")
    check_encoding(connection)
    if not facts.has_plpgsql:
        raise UsageError("the database lacks the extension plpgsql: have its owner run `create extension plpgsql`")
    if grants := [f"grant {each} to {facts.user_name};" for each in SQL.missing_privileges(connection).scalars()]:
        raise UsageError(f"the database user lacks privileges: have the owner run `{' '.join(grants)}`")
