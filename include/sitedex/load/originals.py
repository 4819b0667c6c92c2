"""Tells whether a page is a copy of one that keeps its document."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence, Set
from typing import Any, NamedTuple, Self

from sqlalchemy import Row

from sitedex.document import Document
from sitedex.load.ranking import RankedPage
from sitedex.load.sketches import MAX_PAGES_OF_A_KEY, are_nearly_equal, lookup_keys, may_be_nearly_equal, titles_agree
from sitedex.reasons import Reason


class Traits(NamedTuple):
    """What is compared to find duplicates, in addition to the text's hash."""

    title: str | None
    filter_values: frozenset[tuple[str, str]]  # Its values for search filters, as (name, value).
    sketch: Sequence[int]  # This and the keys are empty unless the site folds near duplicates.
    keys: Collection[int]

    @classmethod
    def of(cls, document: Document | Row[Any], tags: list[str], site_id: int, sketch: Sequence[int]) -> Self:
        labels = {**document.fields, "tag": [*document.keywords, *tags]}  # That filter matches keywords too.
        values = frozenset(
            (name, value.lower())
            for name, given in labels.items()
            for value in ([given] if isinstance(given, str) else given)
        )
        keys = lookup_keys(sketch, document.title, f"{site_id} {sorted(values)}") if sketch else ()
        return cls(document.title, values, sketch, keys)


class Copy(NamedTuple):
    page: RankedPage
    traits: Traits


class Originals:
    """The pages that keep their documents. Add the best first: a copy goes to the best page that it matches."""

    def __init__(self, sequences_of_page: Callable[[int], Set[str]]) -> None:
        self._sequences_of_page = sequences_of_page
        self._by_key: dict[Hashable, list[Copy]] = defaultdict(list)

    def add(self, copy: Copy) -> None:
        for key in _keys(copy):
            self._by_key[key].append(copy)

    def match(self, copy: Copy) -> tuple[Reason, Copy] | None:
        others = {each.page.id: each for key in _keys(copy) for each in self._by_key[key][:MAX_PAGES_OF_A_KEY]}
        for other in sorted(others.values(), key=best_first):
            if reason := self._relation(copy, other):
                return reason, other
        return None

    def _relation(self, one: Copy, other: Copy) -> Reason | None:
        has_the_same_text = one.page.text_hash is not None and one.page.text_hash == other.page.text_hash
        if one.page.is_twin_of(other.page):
            return Reason.DUPLICATE if has_the_same_text else Reason.TWIN
        if one.traits.filter_values != other.traits.filter_values:
            return None
        if has_the_same_text:
            return Reason.DUPLICATE
        is_near = (
            titles_agree(one.traits.title, other.traits.title)
            and may_be_nearly_equal(one.traits.sketch, other.traits.sketch)
            and are_nearly_equal(self._sequences_of_page(one.page.id), self._sequences_of_page(other.page.id))
        )
        return Reason.NEAR_DUPLICATE if is_near else None


def best_first(copy: Copy) -> tuple[object, ...]:
    return copy.page.is_failing, copy.page.rank


def _keys(copy: Copy) -> Iterator[Hashable]:
    """A page shares one of these with each of its copies."""
    yield copy.page.address
    yield copy.page.text_hash, copy.traits.filter_values
    yield from copy.traits.keys
