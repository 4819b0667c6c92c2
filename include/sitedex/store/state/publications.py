"""Records which of a site's changes have been announced through its Asset."""

from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


def claim_unpublished_changes(engine: Engine, crawl_id: int) -> bool:
    """Whether the site has changes that no other crawl has published. A retried task gets the same answer."""
    with engine.begin() as connection:
        return SQL.claim_changes(connection, crawl_id=crawl_id).first() is not None
