"""Estimates how much two texts overlap from the smallest hashes of their word sequences (bottom-k MinHash)."""

import heapq
import re
from collections.abc import Sequence

from sitedex.digests import number_of

SKETCH_SIZE = 128
SEQUENCE_LENGTH = 3
SHARED_HASHES = 4  # Nearly equal texts share one of so many smallest hashes. The index on sketches has the same number.
NEARLY_EQUAL = 0.85  # The share of sequences that two texts have in common.
_WORD = re.compile(r"\w+")


def sketch_of(text: str) -> list[int]:
    words = _WORD.findall(text.lower())
    sequences = zip(*(words[start:] for start in range(SEQUENCE_LENGTH)), strict=False)
    return heapq.nsmallest(SKETCH_SIZE, {number_of(" ".join(sequence)) for sequence in sequences})


def are_nearly_equal(one: Sequence[int], other: Sequence[int]) -> bool:
    sample = heapq.nsmallest(SKETCH_SIZE, {*one, *other})
    return bool(sample) and len(set(one).intersection(other, sample)) >= NEARLY_EQUAL * len(sample)


def titles_agree(one: str | None, other: str | None) -> bool:
    """Products of one shop share most of their text, but each title has a word that the others lack."""
    words, other_words = (set(_WORD.findall((title or "").lower())) for title in (one, other))
    return words <= other_words or other_words <= words
