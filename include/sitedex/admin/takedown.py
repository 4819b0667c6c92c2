"""Takes content out of the index at once, without waiting for a crawl."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Engine

from sitedex.admin.maintenance import next_pages
from sitedex.errors import UsageError
from sitedex.index.link_words import take_back_link_words
from sitedex.store.database import durable_transaction
from sitedex.store.locks import lock_documents
from sitedex.store.queries import Queries
from sitedex.store.transitions import removal

SQL = Queries(__file__)


class TakenDown(NamedTuple):
    site: str
    url: str
    had_document: bool


def remove_urls(engine: Engine, urls: Sequence[str], site: str | None) -> list[TakenDown]:
    """Keeps the URLs, their twins and their duplicates out of one site or of all. Returns those that a site knew."""
    with durable_transaction(engine) as connection:
        lock_by_name(connection, site)
        SQL.forbid(connection, urls=list(urls), site=site)
        pages = SQL.forbidden_pages(connection, urls=list(urls)).all()
        take_back_link_words(connection, [page.id for page in pages])
        removal.take_down(connection, page_ids=[page.id for page in pages])
    return [TakenDown(page.site, page.url, page.had_document) for page in pages]


def allow_urls(engine: Engine, urls: Sequence[str], site: str | None) -> list[str]:
    """Lets later crawls index these URLs again. Returns those that had been removed."""
    with durable_transaction(engine) as connection:
        return sorted(set(SQL.allow(connection, urls=list(urls), site=site).scalars()))


def removed_from_every_site(engine: Engine, urls: Sequence[str]) -> set[str]:
    with engine.connect() as connection:
        return set(SQL.removed_from_every_site(connection, urls=list(urls)).scalars())


def remove_site(engine: Engine, site: str) -> int:
    """Deletes the site with its history, and returns how many documents it had."""
    with durable_transaction(engine) as connection:
        site_id = lock_by_name(connection, site)
        assert site_id
        SQL.drop_statistics(connection, site_id=site_id)
        documents, page_ids = 0, [0]
        while page_ids := next_pages(connection, site_id, after=page_ids[-1]):
            documents += SQL.delete_documents(connection, page_ids=page_ids).rowcount
            removal.delete_pages(connection, page_ids=page_ids)
        SQL.delete_site(connection, site_id=site_id)
    return documents


def lock_by_name(connection: Connection, site: str | None) -> int | None:
    """Locks one site and returns its id, or locks them all."""
    site_id: int | None = SQL.site_id(connection, site=site).scalar()
    if site is not None and site_id is None:
        raise UsageError(f"the database has no site {site!r}; `sitedex status` lists its sites")
    lock_documents(connection, site_id)
    SQL.lock_sites(connection, site_id=site_id)
    return site_id
