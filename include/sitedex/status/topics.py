"""The topics that have been explored, and their results."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


class TopicStatus(Struct):
    """A row of the view `sitedex.topics`."""

    topic: str
    crawl_id: int
    explored_at: datetime
    status: str
    reason: str | None
    message: str | None
    results_from: datetime | None
    results: int

    @property
    def has_older_results(self) -> bool:
        return bool(self.results) and self.results_from != self.explored_at


class TopicResult(Struct):
    url: str
    title: str | None
    matching_words: int
    matching_links: int
    score: float


class TopicFind(Struct):
    url: str
    topic: str
    explored_at: datetime


def topic_statuses(engine: Engine, topic: str | None = None) -> list[TopicStatus]:
    """Of one topic or of all, the latest first."""
    with engine.connect() as connection:
        return SQL.statuses.structs(connection, TopicStatus, topic=topic)


def topic_results(engine: Engine, topic: str) -> list[TopicResult]:
    """Best first."""
    with engine.connect() as connection:
        return SQL.results.structs(connection, TopicResult, topic=topic)


def latest_finds(engine: Engine, urls: list[str]) -> list[TopicFind]:
    """For which topic each URL was last found, and when."""
    with engine.connect() as connection:
        return SQL.latest_finds.structs(connection, TopicFind, urls=urls)
