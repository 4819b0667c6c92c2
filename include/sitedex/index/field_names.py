"""Stores the names of a site's custom fields, so that a filter may name one before any document has it."""

from sqlalchemy import Connection

from sitedex.config import Site
from sitedex.store.queries import Queries

SQL = Queries(__file__)


def store_field_names(connection: Connection, site_id: int, site: Site) -> None:
    SQL.store(connection, site_id=site_id, names=sorted(site.extract.fields))
