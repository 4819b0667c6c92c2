"""Ranks copies, to choose the one that keeps its document. The order of loading has no effect."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from sitedex import urls
from sitedex.load.versions import Age, age_of
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)


class Rank(NamedTuple):
    """The lowest is the best."""

    is_not_canonical: bool
    names_another_canonical: bool
    is_not_named_by_hreflang: bool
    is_not_added: bool
    is_off_start_origins: bool
    age: Age
    depth: int
    length: int
    address: str
    twin_position: int


class RankedPage(Struct, frozen=True):
    id: int
    url: str
    address: str  # The same for a URL and its twins.
    text_hash: str | None
    is_failing: bool
    is_on_a_start_origin: bool
    rank: Rank

    def is_twin_of(self, other: "RankedPage") -> bool:
        """Two origins that both have a start URL count as different sites, not as twins."""
        return self.address == other.address and not (self.is_on_a_start_origin and other.is_on_a_start_origin)


def start_origins(connection: Connection, run: Run) -> list[str]:
    """The origins of the start URLs. For a start URL that redirects to a twin origin, that origin."""
    starts = SQL.start_urls(connection, site_id=run.site_id, urls=list(run.site.entry_urls))
    return [urls.origin_of(url) for url in starts.scalars()]


def ranked_pages(connection: Connection, run: Run, page_ids: Collection[int]) -> dict[int, RankedPage]:
    origins = start_origins(connection, run)
    found = {}
    for row in SQL.ranked_pages(connection, page_ids=list(page_ids)):
        is_on_a_start_origin = urls.origin_of(row.url) in origins
        address = row.twin_urls[0]
        rank = Rank(
            is_not_canonical=not row.is_canonical,
            names_another_canonical=row.names_another_canonical,
            is_not_named_by_hreflang=not row.is_named_by_hreflang,
            is_not_added=not row.is_added,
            is_off_start_origins=not is_on_a_start_origin,
            age=age_of(row.url),
            depth=row.depth,
            length=len(address),
            address=address,
            twin_position=row.twin_urls.index(row.url),
        )
        found[row.id] = RankedPage(row.id, row.url, address, row.text_hash, row.is_failing, is_on_a_start_origin, rank)
    return found
