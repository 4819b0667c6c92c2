"""The documents that a crawl has added, changed and removed, as far as the change feed still has them."""

from typing import Literal, get_args

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)
MOST_COUNTED = 10_000
EXAMPLES = 5

Change = Literal["added", "changed", "removed"]


class ChangedUrl(Struct):
    id: int
    url: str


class ChangeCount(Struct):
    change: Change
    documents: int
    examples: list[ChangedUrl]

    @property
    def is_cut(self) -> bool:
        return self.documents >= MOST_COUNTED


def change_counts(engine: Engine, crawl_id: int) -> list[ChangeCount]:
    """The counts stop at MOST_COUNTED, since a live page asks for them again and again."""
    with engine.connect() as connection:
        counts = {
            change: SQL.count(connection, crawl_id=crawl_id, change=change, limit=MOST_COUNTED).scalar_one()
            for change in get_args(Change)
        }
    return [
        ChangeCount(change, count, changed_urls(engine, crawl_id, change, after=0, limit=EXAMPLES))
        for change, count in counts.items()
        if count
    ]


def changed_urls(engine: Engine, crawl_id: int, change: Change, *, after: int, limit: int) -> list[ChangedUrl]:
    with engine.connect() as connection:
        return SQL.urls.structs(connection, ChangedUrl, crawl_id=crawl_id, change=change, after=after, limit=limit)
