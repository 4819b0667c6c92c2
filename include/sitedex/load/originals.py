"""Tells whether a page is a copy of one that keeps its document."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row

from sitedex.index.entry import CleanDocument
from sitedex.load.ranking import RankedPage
from sitedex.load.sketches import SHARED_HASHES, are_nearly_equal, titles_agree
from sitedex.reasons import Reason

MAX_NEAR_COMPARISONS = 100  # For each hash. Pages that share much boilerplate are all candidates for each other.


def filter_values(document: CleanDocument | Row[Any]) -> frozenset[tuple[str, str]]:
    """What a search filter can tell copies apart by, as names and values. The filter `tag` matches keywords too."""
    return frozenset(("tag", label.lower()) for label in (*document.keywords, *document.tags))


class Copy(NamedTuple):
    page: RankedPage
    title: str | None
    filter_values: frozenset[tuple[str, str]]
    sketch: Sequence[int]  # Empty unless the site folds near duplicates.


class Originals:
    """Pages are added best first, and a copy is given to the best page that it matches."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, list[Copy]] = defaultdict(list)

    def add(self, copy: Copy) -> None:
        for key in _keys(copy):
            self._by_key[key].append(copy)

    def match(self, copy: Copy) -> tuple[Reason, Copy] | None:
        others = {each.page.id: each for key in _keys(copy) for each in self._by_key[key][:MAX_NEAR_COMPARISONS]}
        for other in sorted(others.values(), key=best_first):
            if reason := _relation(copy, other):
                return reason, other
        return None


def best_first(copy: Copy) -> tuple[object, ...]:
    return copy.page.is_failing, copy.page.rank


def _keys(copy: Copy) -> Iterator[Hashable]:
    """A page shares one of these with each of its copies."""
    yield copy.page.address
    yield copy.page.text_hash, copy.filter_values
    for number in copy.sketch[:SHARED_HASHES]:
        yield number, copy.filter_values


def _relation(one: Copy, other: Copy) -> Reason | None:
    has_the_same_text = one.page.text_hash is not None and one.page.text_hash == other.page.text_hash
    if one.page.is_twin_of(other.page):
        return Reason.DUPLICATE if has_the_same_text else Reason.TWIN
    if one.filter_values != other.filter_values:
        return None
    if has_the_same_text:
        return Reason.DUPLICATE
    if are_nearly_equal(one.sketch, other.sketch) and titles_agree(one.title, other.title):
        return Reason.NEAR_DUPLICATE
    return None
