"""How a search reads what was typed."""

from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


class Reading(Struct):
    as_run: str  # Without correction, this finds the same documents, also in fewer sites.
    searched_for: str | None  # The corrected query, or None if it was not corrected.
    excluded: list[str]  # The words and phrases that a hyphen leaves out.
    without_exclusions: str  # The typed query, with those as ordinary words.


def reading_of(engine: Engine, query: str, sites: Iterable[str], match: str, *, correct: bool) -> Reading:
    with engine.connect() as connection:
        parameters = {"query": query.replace("\0", " "), "sites": list(sites), "match": match, "correct": correct}
        return SQL.reading.structs(connection, Reading, **parameters)[0]


def known_fields(engine: Engine, names: Iterable[str], sites: Iterable[str]) -> list[str]:
    """Those of the names that are custom fields in one of the sites."""
    with engine.connect() as connection:
        return list(SQL.known_fields(connection, names=list(names), sites=list(sites)).scalars())
