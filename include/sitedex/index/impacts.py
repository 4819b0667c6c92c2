"""Impact tiers: the index files each term of a document under how much it can add to a score.

A search reads the high tiers first, and so finds the best documents without visiting them all. An impact is a quick
estimate of what sql/34_ranking.sql works out exactly. The weights of both are in sql/02_weights.toml.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache, partial
from hashlib import sha256
from itertools import repeat
from operator import add
from pathlib import Path
from typing import NamedTuple

from sitedex.index.entry import GAP, SearchTerms
from sitedex.store.constants import read_constants

_WEIGHTS: dict[str, float] = read_constants(Path(__file__).parent / "sql" / "02_weights.toml")
_TOP_TIER = 31
_TIERS_PER_POINT = 6
_MAX_REMEMBERED = 100_000


class AverageLengths(NamedTuple):
    """In words."""

    document: float
    section: float


def term_id(stemmer: str, lexeme: str) -> int:
    """The same as sitedex.term_id()."""
    return int.from_bytes(sha256(f"{stemmer} {lexeme}".encode()).digest()[:8]) & 0x7FFF_FFFF_FFFF_FFE0


class _TermIds(dict[str, int]):
    """A lookup here takes half the time of one in `lru_cache`, and a load makes one for each word."""

    def __init__(self, stemmer: str) -> None:
        self._stemmer = stemmer

    def __missing__(self, lexeme: str) -> int:
        if len(self) >= _MAX_REMEMBERED:
            self.clear()
        self[lexeme] = found = term_id(self._stemmer, lexeme)
        return found


@lru_cache(maxsize=3)
def term_ids(stemmer: str) -> Callable[[str], int]:
    """`term_id` for one stemmer, with a memory."""
    return _TermIds(stemmer).__getitem__


def impacts(terms: SearchTerms, average: AverageLengths) -> list[int]:
    """A document's index keys in rising order. Each is a term's id plus its tier."""
    in_page: dict[str, int] = {}
    in_best_section: dict[str, float] = {}
    for section in terms.sections:
        norm = _length_norm(section.word_count, average.section, _WEIGHTS["section_length_effect"])
        for lexeme, count in Counter(section.body.split()).items():
            if lexeme in in_page:
                in_page[lexeme] += count
                if count > in_best_section[lexeme] * norm:
                    in_best_section[lexeme] = count / norm
            else:
                in_page[lexeme], in_best_section[lexeme] = count, count / norm

    bonuses: dict[str, float] = dict.fromkeys(terms.page.margins.split(), 0)
    headings = " ".join(section.heading for section in terms.sections)
    page = terms.page
    for text, place in (
        (headings, "heading"),
        (page.title, "title"),
        (page.links, "link_text"),
        (page.summary, "summary"),
    ):
        bonus = _WEIGHTS[f"estimate_{place}_bonus"]
        for lexeme in set(text.split()):
            bonuses[lexeme] = bonuses.get(lexeme, 0) + bonus

    counts = dict.fromkeys(bonuses, 0) | in_page
    counts.pop(GAP.strip(), None)
    norm = _length_norm(terms.word_count, average.document, _WEIGHTS["length_effect"])
    tier = cache(partial(_tier, norm))  # Many terms of a document are alike in all three numbers.
    tiers = map(tier, counts.values(), map(in_best_section.get, counts, repeat(0)), map(bonuses.get, counts, repeat(0)))
    return sorted(map(add, map(term_ids(terms.stemmer), counts), tiers))


def _length_norm(length: int, average: float, b: float) -> float:
    return 1 - b + b * length / max(average, 1)


def _tier(norm: float, count: int, in_section: float, bonus: float) -> int:
    in_page, k1 = count / norm, _WEIGHTS["saturation"]
    score = (k1 + 1) * (_WEIGHTS["page_weight"] * in_page / (in_page + k1) + in_section / (in_section + k1)) + bonus
    return min(max(round(_TIERS_PER_POINT * score), 1), _TOP_TIER)
