"""Estimates how much two texts overlap from the smallest hashes of their word sequences (bottom-k MinHash).

Near duplicates find each other by keys, as in locality-sensitive hashing. Where many pages share most of their text,
they share many keys too. So each key leads to only a few pages, and a copy finds its original by their rarer keys.
"""

import heapq
import re
from collections.abc import Iterator, Sequence, Set

from sitedex.digests import number_of

SKETCH_SIZE = 128
SEQUENCE_LENGTH = 3
NEARLY_EQUAL = 0.85  # The share of sequences that two texts have in common.
MAX_PAGES_OF_A_KEY = 5
_ESTIMATED_EQUAL = 0.8  # Lower by about the error of an estimate.
_BANDS = 20  # Nearly equal texts share about 40% of the bands, and none about once in 10,000 times.
_BANDS_WITH_THE_TITLE = 2
_TITLE_WORDS = 12
_WORD = re.compile(r"\w+")


def sequences_of(text: str) -> set[str]:
    return set(_sequences(_words(text), SEQUENCE_LENGTH))


def sketch_of(text: str) -> list[int]:
    return heapq.nsmallest(SKETCH_SIZE, map(number_of, sequences_of(text)))


def lookup_keys(sketch: Sequence[int], title: str | None, group: str) -> set[int]:
    """Only pages of one group can share a key."""
    bands = [band for number in range(_BANDS) if (band := [each for each in sketch if each % _BANDS == number])]
    # Titles tell apart pages whose texts are all nearly equal. A hash of the text keeps unrelated pages out.
    words = _words(title or "")[:_TITLE_WORDS]
    phrases = [phrase for length in range(1, SEQUENCE_LENGTH + 1) for phrase in _sequences(words, length)]
    titled = [(band[0], phrase) for band in bands[:_BANDS_WITH_THE_TITLE] for phrase in phrases]
    return {number_of(f"{group} {key}") for key in (*bands, *titled)}


def may_be_nearly_equal(sketch: Sequence[int], other: Sequence[int]) -> bool:
    """A quick estimate, which is sometimes wrong. `are_nearly_equal` decides."""
    sample = sorted({*sketch, *other})[:SKETCH_SIZE]
    return bool(sample) and len(set(sketch).intersection(other, sample)) >= _ESTIMATED_EQUAL * len(sample)


def are_nearly_equal(sequences: Set[str], other: Set[str]) -> bool:
    shared = len(sequences & other)
    return shared >= NEARLY_EQUAL * (len(sequences) + len(other) - shared)


def titles_agree(one: str | None, other: str | None) -> bool:
    """Products of one shop share most of their text, but each title has a word that the others lack."""
    words, other_words = (set(_words(title or "")) for title in (one, other))
    return words <= other_words or other_words <= words


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _sequences(words: list[str], length: int) -> Iterator[str]:
    return map(" ".join, zip(*(words[start:] for start in range(length)), strict=False))
