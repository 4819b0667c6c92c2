"""Lets an app's database role search chosen sites."""

from collections.abc import Sequence

from psycopg.errors import InsufficientPrivilege, InvalidParameterValue
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from sitedex.errors import UsageError
from sitedex.store.database import first_line
from sitedex.store.queries import Queries

SQL = Queries(__file__)


def grant(engine: Engine, role: str, sites: Sequence[str]) -> None:
    """Replaces the role's earlier grant. With no sites it may read them all, those added later too."""
    try:
        with engine.begin() as connection:
            SQL.grant(connection, role=role, sites=[site.lower() for site in sites] or None)
    except DBAPIError as error:
        if isinstance(error.orig, InvalidParameterValue | InsufficientPrivilege):
            raise UsageError(first_line(error.orig)) from None
        raise
