"""Impact tiers: the index files each term of a document under how much it can add to a score.

A search reads the high tiers first, and so finds the best documents without visiting them all. An impact is a quick
estimate of what sql/34_ranking.sql works out exactly.
"""

from collections import Counter
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from sitedex.index.entry import GAP, SearchTerms

_TOP_TIER = 31
_TIERS_PER_POINT = 6


class AverageLengths(NamedTuple):
    """In words."""

    document: float
    section: float


@lru_cache(maxsize=100_000)
def term_id(stemmer: str, lexeme: str) -> int:
    """The same as sitedex.term_id()."""
    return int.from_bytes(sha256(f"{stemmer} {lexeme}".encode()).digest()[:8]) & 0x7FFF_FFFF_FFFF_FFE0


def impacts(terms: SearchTerms, average: AverageLengths) -> list[int]:
    """A document's index keys in rising order. Each is a term's id plus its tier."""
    in_page: dict[str, float] = dict.fromkeys(terms.page.margins.split(), 0.25)
    in_best_section: dict[str, float] = {}
    headings: set[str] = set()
    for section in terms.sections:
        norm = _length_norm(section.word_count, average.section)
        for lexeme, count in Counter(section.body.split()).items():
            in_page[lexeme] = in_page.get(lexeme, 0) + count
            if count / norm > in_best_section.get(lexeme, 0):
                in_best_section[lexeme] = count / norm
        headings.update(section.heading.split())

    bonuses: dict[str, float] = {}
    for lexemes, bonus in (
        (headings, 0.6),
        (terms.page.title.split(), 1.0),
        (terms.page.links.split(), 0.4),
        (terms.page.summary.split(), 0.4),
    ):
        for lexeme in set(lexemes):
            bonuses[lexeme] = bonuses.get(lexeme, 0) + bonus
            in_page.setdefault(lexeme, 1)
    in_page.pop(GAP.strip(), None)

    norm = _length_norm(terms.word_count, average.document)
    return sorted(
        term_id(terms.stemmer, lexeme) + _tier(count / norm, in_best_section.get(lexeme, 0), bonuses.get(lexeme, 0))
        for lexeme, count in in_page.items()
    )


def _length_norm(length: int, average: float) -> float:
    """BM25's, with b = 0.75."""
    return 0.25 + 0.75 * length / max(average, 1)


@lru_cache(maxsize=256)
def _tier(in_page: float, in_section: float, bonus: float) -> int:
    page, section = (frequency * 2.2 / (frequency + 1.2) for frequency in (in_page, in_section))
    return min(max(round(_TIERS_PER_POINT * (0.5 * page + section + bonus)), 1), _TOP_TIER)
