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
    in_page: Counter[str] = Counter()
    in_best_section: dict[str, float] = {}
    for section in terms.sections:
        lexemes = section.body.split()
        in_page.update(lexemes)
        norm = _length_norm(section.word_count, average.section, b=0.5)
        in_best_section |= {
            lexeme: count / norm
            for lexeme, count in Counter(lexemes).items()
            if lexeme not in in_best_section or count > in_best_section[lexeme] * norm
        }

    bonuses: dict[str, float] = dict.fromkeys(terms.page.margins.split(), 0)
    headings = " ".join(section.heading for section in terms.sections)
    page = terms.page
    for text, bonus in (headings, 0.6), (page.title, 1.3), (page.links, 0.6), (page.summary, 0.4):
        for lexeme in set(text.split()):
            bonuses[lexeme] = bonuses.get(lexeme, 0) + bonus

    stemmer, norm = terms.stemmer, _length_norm(terms.word_count, average.document, b=0.75)
    return sorted(
        [
            term_id(stemmer, lexeme)
            + _tier(in_page[lexeme] / norm, in_best_section.get(lexeme, 0), bonuses.get(lexeme, 0))
            for lexeme in (in_page.keys() | bonuses) - {GAP.strip()}
        ]
    )


def _length_norm(length: int, average: float, b: float) -> float:
    return 1 - b + b * length / max(average, 1)


@lru_cache(maxsize=1024)
def _tier(in_page: float, in_section: float, bonus: float) -> int:
    score = 1.1 * in_page / (in_page + 1.2) + 2.2 * in_section / (in_section + 1.2) + bonus
    return min(max(round(_TIERS_PER_POINT * score), 1), _TOP_TIER)
