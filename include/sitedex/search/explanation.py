"""Why a page stands where it does for a query, in the numbers that ranking used."""

import math
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from sitedex.search.client import Client, Match, as_json
from sitedex.store.queries import Queries

SQL = Queries(__file__)
DEEPEST_PLACE = 1000
_KINDS = {
    "joined": "as one name",
    "mark": "with its signs",
    "synonym": "by a synonym",
    "title_pair": "side by side in the title or a link",
    "heading_pair": "side by side in a heading",
    "text_pair": "side by side in the text",
    "phrase": "as a phrase",
    "whole_name": "as a whole title, heading or link",
}


class Gain(Struct):
    """What one word, pair or phrase gives a page."""

    kind: str
    words: str
    is_noise: bool
    weight: float | None  # A word's rarity. Both gains include it.
    in_page: float | None
    in_passage: float | None
    is_in_title: bool
    is_in_links: bool

    @property
    def total(self) -> float:
        return (self.in_page or 0) + (self.in_passage or 0)

    @property
    def is_lacking(self) -> bool:
        return self.kind == "word" and self.in_page is None and not self.is_noise

    @property
    def where(self) -> str:
        if self.kind != "word":
            return _KINDS[self.kind]
        if self.in_page is None:
            return "the page lacks it" if self.is_lacking else "a noise word, which counts only in a pair"
        places = {"the title": self.is_in_title, "links to it": self.is_in_links, "the best passage": self.in_passage}
        return "in " + (", ".join(name for name, has_it in places.items() if has_it) or "other parts of the page")


class Standing(Struct):
    """One page's result."""

    url: str
    title: str | None
    searched_for: str | None  # The query, if it was corrected.
    place: int | None
    score: float | None  # As `find` gives it.
    is_match: bool
    is_pinned: bool
    section: list[str]  # The headings of the passage that has the words best.
    gains: list[Gain]
    boost: float
    list_factor: float
    family_factor: float
    word_score: float  # The sum of the gains, times the three factors.
    meaning_weight: float | None  # Null unless the search is hybrid.
    similarity: float | None

    @property
    def lacking_words(self) -> list[str]:
        return list(dict.fromkeys(gain.words for gain in self.gains if gain.is_lacking))

    @property
    def verdict(self) -> str:
        if self.place:
            return f"is at place {self.place:,}" + ("" if self.score is None else f", with the score {self.score:.2f}")
        if self.is_match:
            return f"is not among the first {DEEPEST_PLACE:,} results, or another site's copy stands for it"
        return "is no result: it lacks a word that is needed, has one that is excluded, or fails a filter"

    @property
    def factors(self) -> dict[str, float]:
        factors = {
            "its boost": self.boost,
            "it mostly lists other pages": self.list_factor,
            "it stands behind another version of the page": self.family_factor,
        }
        return {cause: factor for cause, factor in factors.items() if not math.isclose(factor, 1)}

    @property
    def note(self) -> str | None:
        """Why the score is not that of the words, if it is not."""
        if self.is_pinned:
            return "It is pinned to this query, so it comes first whatever its words score."
        if self.meaning_weight is not None:
            nearness = "it has no vectors" if self.similarity is None else f"its similarity is {self.similarity:.3f}"
            return f"The score blends the words with meaning, which weighs {self.meaning_weight:.0%}; {nearness}."
        if self.score is None or math.isclose(self.score, self.word_score, rel_tol=1e-4):
            return None
        return (
            "The score is not that of its words: a page that others name as canonical takes the best of theirs, "
            "and a large site's lesser matches are only estimated."
        )


def explain_place(
    client: Client,
    site: str,
    url: str,
    query: str,
    filters: Mapping[str, object] | None = None,
    match: Match = "any",
    *,
    correct: bool = True,
) -> list[Standing]:
    """The page, and then the first result if that is another. Empty if the page has no document.

    Without `filters`, the search is that of the page's site.
    """
    filters = filters or {"site": site}
    rows = client.rows(
        SQL.explanation,
        site=site,
        url=url,
        query=query,
        filters=as_json(filters),
        match=match,
        embedding=client.vector_of(query, None, filters),
        deepest=DEEPEST_PLACE,
        correct=correct,
    )
    return [msgspec.convert(dict(row), Standing) for row in rows]
