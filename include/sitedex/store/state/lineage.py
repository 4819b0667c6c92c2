"""Lineage: the events that record what each stage did with a URL."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Self

from msgspec import Struct
from sqlalchemy import Connection

from sitedex.reasons import Reason, Rejected, Status
from sitedex.store.queries import Queries, records
from sitedex.text.encoding import one_line

SQL = Queries(__file__)
MAX_DETAIL_LENGTH = 2500


class Stage(StrEnum):
    DISCOVER = auto()
    FETCH = auto()
    EXTRACT = auto()
    CLEAN = auto()
    LOAD = auto()
    EMBED = auto()
    REPORT = auto()


class Event(Struct):
    page_id: int
    outcome: str
    reason: Reason | None = None
    detail: str | None = None
    http_status: int | None = None
    content_hash: str | None = None

    def __post_init__(self) -> None:
        self.detail = self.detail and one_line(self.detail, MAX_DETAIL_LENGTH)

    @classmethod
    def of_rejection(cls, page_id: int, rejection: Rejected) -> Self:
        return cls(page_id, rejection.reason.status, rejection.reason, rejection.detail)

    @classmethod
    def warning(cls, page_id: int, reason: Reason, detail: str | None = None) -> Self:
        """For `Worker.record`. It shows in lineage and the crawl's summary, and leaves the page as it is."""
        return cls(page_id, Status.WARNING, reason, detail)


def write_events(connection: Connection, worker_id: int, stage: Stage, events: Sequence[Event]) -> None:
    if events:
        SQL.write_events(connection, worker_id=worker_id, stage=stage.value, events=records(events))
