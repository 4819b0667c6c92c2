"""A crawl's result and its counts, at its end or on the way."""

from datetime import datetime

import msgspec
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


class Summary(msgspec.Struct):
    """A row of the view `sitedex.crawls`."""

    site: str
    crawl_id: int
    kind: str
    status: str
    reason: str | None
    message: str | None
    started_at: datetime
    finished_at: datetime | None
    requested: int
    loaded: int
    unchanged: int
    skipped: int
    failed: int
    removed: int
    held: int
    documents: int

    @property
    def is_open(self) -> bool:
        return self.status == "running"

    @property
    def has_failed(self) -> bool:
        return self.status == "failed"

    @property
    def counts(self) -> dict[str, int]:
        names = "requested", "loaded", "unchanged", "skipped", "failed", "removed", "held", "documents"
        return {name: getattr(self, name) for name in names}


class StageProgress(msgspec.Struct):
    stage: str
    done: int
    waiting: int


class ReasonCount(msgspec.Struct):
    status: str
    reason: str
    urls: int
    example: str


def crawl_summary(engine: Engine, crawl_id: int) -> Summary:
    with engine.connect() as connection:
        return SQL.crawl.structs(connection, Summary, crawl_id=crawl_id)[0]


def latest_crawls(engine: Engine) -> list[Summary]:
    """The latest crawl of each site."""
    with engine.connect() as connection:
        return SQL.latest_crawls.structs(connection, Summary)


def progress(engine: Engine, site: str) -> list[StageProgress]:
    """Of the site's latest crawl."""
    with engine.connect() as connection:
        return SQL.progress.structs(connection, StageProgress, site=site)


def reason_counts(engine: Engine, crawl_id: int) -> list[ReasonCount]:
    """Of the URLs that no later crawl has looked at, and of the crawl's warnings."""
    with engine.connect() as connection:
        return SQL.reason_counts.structs(connection, ReasonCount, crawl_id=crawl_id)
