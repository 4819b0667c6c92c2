"""Stores the URLs that a site's owner wants first for certain queries."""

from sqlalchemy import Connection

from sitedex.config import Site
from sitedex.store.queries import Queries, records

SQL = Queries(__file__)


def replace_pins(connection: Connection, site_id: int, site: Site) -> None:
    SQL.delete_pins(connection, site_id=site_id)
    if site.pins:
        SQL.add_pins(connection, site_id=site_id, pins=records(site.pins))
