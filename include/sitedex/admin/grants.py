"""Lets an app's database role search chosen sites."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from psycopg.errors import InsufficientPrivilege, InvalidParameterValue
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from sitedex.errors import UsageError
from sitedex.store.database import durable_transaction, first_line
from sitedex.store.queries import Queries

SQL = Queries(__file__)


def grant(engine: Engine, role: str, sites: Sequence[str]) -> list[str]:
    """Replaces the role's earlier grant, and returns those of the sites that do not exist.

    With no sites it may read them all, those added later too.
    """
    names = [site.lower() for site in sites]
    with _changing_grants(engine) as connection:
        SQL.grant(connection, role=role, sites=names or None)
        return list(SQL.missing_sites(connection, sites=names).scalars())


def revoke(engine: Engine, role: str) -> bool:
    """Returns whether the role can still read documents, as a member of another role."""
    with _changing_grants(engine) as connection:
        SQL.revoke(connection, role=role)
        return bool(SQL.reads_documents(connection, role=role).scalar())


@contextmanager
def _changing_grants(engine: Engine) -> Iterator[Connection]:
    try:
        with durable_transaction(engine) as connection:
            yield connection
    except DBAPIError as error:
        if isinstance(error.orig, InvalidParameterValue | InsufficientPrivilege):
            raise UsageError(first_line(error.orig)) from None
        raise
