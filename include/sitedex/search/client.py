"""A typed client for the SQL functions. It needs no right but those of `sitedex db grant`."""

import json
import re
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Literal, Self, TypedDict, Unpack
from urllib.parse import quote

import msgspec
from cachetools import TTLCache
from psycopg.errors import InvalidParameterValue, NumericValueOutOfRange
from sqlalchemy import Engine, RowMapping
from sqlalchemy.exc import DataError

from sitedex.errors import UsageError
from sitedex.inputs.logins import Login, login_from_environment
from sitedex.store.database import connect, first_line
from sitedex.store.queries import Queries, Query

SQL = Queries(__file__)
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")  # PostgreSQL refuses these characters.

Match = Literal["any", "all"]
Sort = Literal["relevance", "newest", "oldest", "nearest"]


class Filters(TypedDict, total=False):
    match: Match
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
class SectionHit(Hit):
    """A row of sitedex.find: a document, with the section that matches best."""

    anchor: str | None
    link: str
    section: list[str]
    fields: dict[str, str | list[str]]
    total: int
    total_is_exact: bool
    searched_for: str | None

    @property
    def subheadings(self) -> list[str]:
        """`section`, without a first heading that only repeats the title."""
        return self.section[1:] if self.section and self.section[0] in (self.title or "") else self.section


@dataclass(frozen=True)
class PassageHit:
    """A row of sitedex.passages."""

    site: str
    url: str
    link: str
    title: str | None
    section: list[str]
    markdown: str
    score: float
    searched_for: str | None = None


@dataclass(frozen=True)
class Facet:
    facet: str
    value: str
    documents: int


@dataclass(frozen=True)
class StoredSection:
    """A row of sitedex.sections, with its link as `find` gives it."""

    anchor: str | None
    link: str
    section: list[str]
    markdown: str


@dataclass(frozen=True)
class Properties:
    site: str
    url: str
    title: str | None
    description: str | None
    keywords: list[str]
    tags: list[str]
    author: str | None
    published_at: datetime | None
    language: str | None
    content_type: str
    file_type: str
    latitude: float | None
    longitude: float | None
    fields: dict[str, str | list[str]]
    indexed_at: datetime


@dataclass(frozen=True)
class StoredDocument(Properties):
    """A row of sitedex.documents, with its sections."""

    sections: list[StoredSection]

    @property
    def markdown(self) -> str:
        return markdown_of(self.sections)


class Client:
    """Raises UsageError for an argument that the SQL function refuses.

    `login_for` gives the key of an embedding service, by the id of its Airflow Connection.
    With `timeout`, transactions are read-only, and the database cancels a statement after so many seconds.
    With `fields_of`, they are read-only too, and a filter on a field is an error unless one of these sites has it.
    `recheck_vectors_after` is for how many seconds it remembers that some sites have no vectors, which saves a query.
    """

    def __init__(
        self,
        database: str | Engine,
        login_for: Callable[[str], Login] = login_from_environment,
        *,
        timeout: float | None = None,
        fields_of: Iterable[str] | None = None,
        recheck_vectors_after: float = 0,
    ) -> None:
        self._login_for = login_for
        self._timeout = f"{timeout}s" if timeout else None
        self._fields_of = None if fields_of is None else list(fields_of)
        self._without_vectors: TTLCache[tuple[str | None, str], bool] = TTLCache(maxsize=100, ttl=recheck_vectors_after)
        self._lock = threading.Lock()  # A TTLCache is not thread-safe.
        self._owns_engine = isinstance(database, str)
        self._engine = connect(database, pre_ping=True) if isinstance(database, str) else database

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_engine:
            self._engine.dispose()

    def find(
        self,
        query: str = "",
        *,
        site: str | None = None,
        filters: Mapping[str, object] | None = None,
        typing: bool = False,
        match: Match = "any",
        sort: Sort = "relevance",
        embedding: Sequence[float] | None = None,
        max_results: int = 10,
        skip: int = 0,
        correct: bool = True,
    ) -> list[SectionHit]:
        # No vector while typing: an unfinished word means little, and each keystroke would run the model.
        if embedding is None and not typing and sort == "relevance":
            embedding = self.vector_of(query, site, filters)
        rows = self.rows(
            SQL.find,
            query=query,
            site=site,
            filters=as_json(filters or {}),
            typing=typing,
            match=match,
            sort=sort,
            embedding=None if embedding is None else list(map(float, embedding)),
            max_results=max_results,
            skip=skip,
            correct=correct,
        )
        # A later database may return more columns.
        return [SectionHit(*(row[field.name] for field in fields(SectionHit))) for row in rows]

    def passages(
        self,
        query: str,
        *,
        site: str | None = None,
        filters: Mapping[str, object] | None = None,
        embedding: Sequence[float] | None = None,
        max_results: int = 10,
        correct: bool = True,
    ) -> list[PassageHit]:
        if embedding is None:
            embedding = self.vector_of(query, site, filters)
        rows = self.rows(
            SQL.passages,
            query=query,
            site=site,
            filters=as_json(filters or {}),
            embedding=None if embedding is None else list(map(float, embedding)),
            max_results=max_results,
            correct=correct,
        )
        return [PassageHit(*(row[field.name] for field in fields(PassageHit))) for row in rows]

    def search(self, query: str, *, max_results: int = 10, skip: int = 0, **filters: Unpack[Filters]) -> list[Hit]:
        rows = self.rows(SQL.search, query=query, max_results=max_results, skip=skip, **_complete(filters))
        return [Hit(**row) for row in rows]

    def facets(
        self,
        query: str,
        *,
        filters: Mapping[str, object] | None = None,
        typing: bool = False,
        correct: bool = True,
        **named: Unpack[Filters],
    ) -> list[Facet]:
        """Counts what `find` matches if `filters` or `typing` is given, and else what `search` does."""
        if filters is None and not typing:
            rows = self.rows(SQL.facets_of_search, query=query, **_complete(named))
        else:
            merged = as_json({**filters_of_find(named), **(filters or {})})
            rows = self.rows(
                SQL.facets_of_find,
                query=query,
                filters=merged,
                typing=typing,
                match=named.get("match"),
                correct=correct,
            )
        return [Facet(**row) for row in rows]

    def suggest(self, query: str, *, site: str | None = None) -> str | None:
        """The query with its misspelt words corrected, or None if it has none."""
        corrected: str | None = self.rows(SQL.suggest, query=query, site=site)[0]["suggest"]
        return corrected

    def document(self, url: str, *, sites: Sequence[str] | None = None) -> StoredDocument | None:
        """If several of the sites have this URL, it is the document of the first by name."""
        rows = self.rows(SQL.document, url=url, sites=sites)
        if not rows:
            return None
        sections = [
            StoredSection(anchor, _link(url, anchor), headings, markdown)
            for anchor, headings, markdown in rows[0]["sections"]
        ]
        return StoredDocument(**{**rows[0], "sections": sections})

    def vector_of(self, query: str, site: str | None, filters: Mapping[str, object] | None) -> list[float] | None:
        if not any(map(str.isalnum, query or "")):
            return None
        if not (models := self._models_of(site, as_json({"site": (filters or {}).get("site")}))):
            return None
        from sitedex.search.query_vectors import query_vector

        return query_vector(_NOT_TEXT.sub(" ", query), models, self._login_for)

    def _models_of(self, site: str | None, filters: str) -> Sequence[RowMapping]:
        with self._lock:
            if (site, filters) in self._without_vectors:
                return []
        if not (models := self.rows(SQL.embedding_models, site=site, filters=filters)):
            with self._lock:
                self._without_vectors[site, filters] = True
        return models

    def rows(self, statement: Query, **arguments: object) -> Sequence[RowMapping]:
        values = {name: _without_non_text(value) for name, value in arguments.items()}
        try:
            with self._engine.connect() as connection:
                if self._timeout or self._fields_of is not None:
                    SQL.limit_transaction(connection, timeout=self._timeout, fields_of=self._fields_of)
                return statement(connection, **values).mappings().all()
        except DataError as error:
            if isinstance(error.orig, InvalidParameterValue | NumericValueOutOfRange):
                raise UsageError(first_line(error.orig)) from None
            raise


def filters_of_find(named: Filters) -> dict[str, object]:
    """The filters that `search` takes as arguments, as `find` takes them."""
    given = _complete(named)
    near = {"lat": given.pop("near_lat"), "lon": given.pop("near_lon"), "radius_km": given.pop("radius_km")}
    given |= {"match": None, "near": near if set(near.values()) != {None} else None}
    return {name: value for name, value in given.items() if value is not None}


def markdown_of(sections: Iterable[StoredSection]) -> str:
    return "\n\n".join(each.markdown for each in sections if each.markdown)


def _link(url: str, anchor: str | None) -> str:
    return url if anchor is None else f"{url}#{quote(anchor, safe='!$&()*+,;=:@/?')}"


def as_json(filters: Mapping[str, object]) -> str:
    """Dates become ISO 8601, and sets become lists."""
    try:
        return json.dumps(_without_non_text(msgspec.to_builtins(filters)), allow_nan=False)
    except ValueError:
        raise UsageError("a number in filters must be finite") from None


def _without_non_text(value: object) -> object:
    match value:
        case str():
            return _NOT_TEXT.sub(" ", value)
        case list() | tuple():
            return list(map(_without_non_text, value))
        case dict():
            return {_without_non_text(key): _without_non_text(item) for key, item in value.items()}
    return value


def _complete(filters: Filters) -> dict[str, object]:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"unknown filter {min(unknown)!r}")
    return {name: filters.get(name) for name in Filters.__optional_keys__}
