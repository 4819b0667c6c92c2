"""Takes content out of the index at once, without waiting for a crawl."""

from collections.abc import Sequence

from sqlalchemy import Engine

from sitedex.errors import UsageError
from sitedex.store.queries import Queries
from sitedex.store.transitions import removal

SQL = Queries(__file__)


def remove_urls(engine: Engine, urls: Sequence[str], site: str | None) -> list[tuple[str, str]]:
    """Keeps the URLs, their twins and their duplicates out of one site or of all. Returns the sites and URLs known."""
    with engine.begin() as connection:
        if not SQL.lock_sites(connection, site=site).all() and site:
            raise _no_such_site(site)
        SQL.forbid(connection, urls=list(urls), site=site)
        return [(row.site, row.url) for row in removal.take_down(connection, urls=list(urls))]


def allow_urls(engine: Engine, urls: Sequence[str], site: str | None) -> list[str]:
    """Lets later crawls index these URLs again. Returns those that had been removed."""
    with engine.begin() as connection:
        return sorted(set(SQL.allow(connection, urls=list(urls), site=site).scalars()))


def remove_site(engine: Engine, site: str) -> int:
    """Deletes the site with its history, and returns how many documents it had."""
    with engine.begin() as connection:
        site_id = SQL.lock_sites(connection, site=site).scalar()
        if site_id is None:
            raise _no_such_site(site)
        documents = SQL.delete_documents(connection, site_id=site_id).rowcount
        SQL.delete_links_and_lineage(connection, site_id=site_id)
        SQL.delete_site(connection, site_id=site_id)
    return documents


def _no_such_site(site: str) -> UsageError:
    return UsageError(f"the database has no site {site!r}; `sitedex status` lists its sites")
