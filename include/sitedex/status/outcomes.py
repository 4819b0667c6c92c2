"""Why a crawl skipped, failed or held back URLs."""

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.reasons import Reason
from sitedex.store.queries import Queries

SQL = Queries(__file__)


class ReasonCount(Struct):
    reason: Reason
    is_counted: bool  # Whether it counts as skipped or failed. Warnings, sitemaps and checked links do not.
    urls: int
    example: str


class ListedUrl(Struct):
    id: int
    url: str
    reason: Reason
    http_status: int | None
    detail: str | None
    found_on: str | None


def reason_counts(engine: Engine, crawl_id: int) -> list[ReasonCount]:
    """After a later crawl, this omits URLs that were skipped for an unchanged reason: those have no event."""
    with engine.connect() as connection:
        return SQL.reason_counts.structs(connection, ReasonCount, crawl_id=crawl_id)


def urls_with_reason(
    engine: Engine, crawl_id: int, reason: Reason, *, is_counted: bool, after: int, limit: int
) -> list[ListedUrl]:
    with engine.connect() as connection:
        return SQL.urls_with_reason.structs(
            connection,
            ListedUrl,
            crawl_id=crawl_id,
            reason=reason.value,
            is_counted=is_counted,
            after=after,
            limit=limit,
        )


def count_held(engine: Engine, crawl_id: int) -> int:
    """Of the documents that the crawl held back, those that lineage still names."""
    with engine.connect() as connection:
        return int(SQL.count_held(connection, crawl_id=crawl_id).scalar_one())


def held_urls(engine: Engine, crawl_id: int, *, after: int, limit: int) -> list[ListedUrl]:
    with engine.connect() as connection:
        return SQL.held_urls.structs(connection, ListedUrl, crawl_id=crawl_id, after=after, limit=limit)
