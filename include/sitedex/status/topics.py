"""The results of topic crawls."""

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


class TopicResult(Struct):
    url: str
    title: str | None
    matching_words: int
    matching_links: int
    score: float


def topic_results(engine: Engine, topic: str) -> list[TopicResult]:
    """Best first."""
    with engine.connect() as connection:
        return SQL.results.structs(connection, TopicResult, topic=topic)
