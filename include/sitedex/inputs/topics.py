"""What a topic crawl looks for, and when it stops."""

from typing import Literal

from msgspec import Struct

MAX_TOPIC_LENGTH = 200
MAX_BUDGET = 1_000_000


class Topic(Struct, frozen=True):
    words: str
    searxng: str | None = None  # The address of an instance to search.
    search: Literal["searxng", "brave"] | None = None  # A service to search through its Connection.
    max_records: int = 100
    max_requests: int = 1000
    max_minutes: float = 15
    language: str | None = None  # ISO 639-1. Without it, the `language` setting applies.
