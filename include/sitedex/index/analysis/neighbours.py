"""Aliases that span neighbouring words, for the languages in which a single one says too little.

`sitedex.neighbour_terms` makes the same of a query.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sitedex.index.analysis.patterns import PATTERNS

SYLLABIC_LANGUAGES = frozenset({"vi"})  # They put a space after each syllable.
_LETTER_PAIR = re.compile("[{south_east_asian_letters}]{{2}}".format_map(PATTERNS))


def syllable_pairs(lexemes: Sequence[str]) -> Iterator[str]:
    """Most Vietnamese words are two syllables. An empty lexeme is a gap."""
    return (one + other for one, other in pairwise(lexemes) if one.isalpha() and other.isalpha())


def letter_triples(lexemes: Sequence[str]) -> Iterator[str]:
    """From a, ab, b, bc, c: abc. Thai and its neighbours have few letters, so each pair is in most texts."""
    for one, letter, other in zip(lexemes, lexemes[1:], lexemes[2:], strict=False):
        if _LETTER_PAIR.fullmatch(one) and _LETTER_PAIR.fullmatch(other) and one[1] == letter == other[0]:
            yield one + other[1]
