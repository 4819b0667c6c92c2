"""A typed client for the SQL functions. It needs no right but those of `sitedex db grant`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self, TypedDict, Unpack

from psycopg.errors import InvalidParameterValue, NumericValueOutOfRange
from sqlalchemy import Engine, RowMapping
from sqlalchemy.exc import DataError

from sitedex.errors import UsageError
from sitedex.store.database import connect, first_line
from sitedex.store.queries import Queries, Query

SQL = Queries(__file__)
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")  # To PostgreSQL.


class Filters(TypedDict, total=False):
    match: Literal["any", "all"]
    site: str | None
    content_type: str | None
    file_type: str | None
    language: str | None
    tag: str | None
    near_lat: float | None
    near_lon: float | None
    radius_km: float | None


@dataclass(frozen=True)
class Hit:
    """A row of sitedex.search. `snippet` is safe HTML; every other text is plain."""

    url: str
    title: str | None
    snippet: str
    score: float
    site: str
    content_type: str
    file_type: str
    description: str | None
    author: str | None
    language: str | None
    keywords: list[str]
    tags: list[str]
    published_at: datetime | None
    latitude: float | None
    longitude: float | None
    distance_km: float | None


@dataclass(frozen=True)
class Facet:
    facet: str
    value: str
    documents: int


class Client:
    """Raises UsageError for an argument that the SQL function refuses."""

    def __init__(self, database: str | Engine) -> None:
        self._owns_engine = isinstance(database, str)
        self._engine = connect(database) if isinstance(database, str) else database

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_engine:
            self._engine.dispose()

    def search(self, query: str, *, max_results: int = 10, skip: int = 0, **filters: Unpack[Filters]) -> list[Hit]:
        rows = self._rows(SQL.search, query=query, max_results=max_results, skip=skip, **_complete(filters))
        return [Hit(**row) for row in rows]

    def facets(self, query: str, **filters: Unpack[Filters]) -> list[Facet]:
        return [Facet(**row) for row in self._rows(SQL.facets, query=query, **_complete(filters))]

    def suggest(self, query: str, *, site: str | None = None) -> str | None:
        """The query with its misspelt words corrected, or None if it has none."""
        corrected: str | None = self._rows(SQL.suggest, query=query, site=site)[0]["suggest"]
        return corrected

    def _rows(self, statement: Query, **arguments: object) -> Sequence[RowMapping]:
        texts = {name: _NOT_TEXT.sub(" ", value) for name, value in arguments.items() if isinstance(value, str)}
        try:
            with self._engine.connect() as connection:
                return statement(connection, **arguments | texts).mappings().all()
        except DataError as error:
            if isinstance(error.orig, InvalidParameterValue | NumericValueOutOfRange):
                raise UsageError(first_line(error.orig)) from None
            raise


def _complete(filters: Filters) -> dict[str, object]:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"unknown filter {min(unknown)!r}")
    return {name: filters.get(name) for name in Filters.__optional_keys__}
