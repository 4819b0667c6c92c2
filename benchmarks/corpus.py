"""Generated documents whose words are spread as in real text: by Zipf's law, and in clusters of subjects."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

VOCABULARY = 50_000
SUBJECTS = 500
NOISE = ["the", "of", "and", "to", "a", "in", "is", "that", "for", "it", "with", "as", "on", "by", "this", "from"]
_NOISE_SHARE = 0.4
_SUBJECT_SHARE = 0.2
_WORDS_OF_A_SUBJECT = 200
_TITLE_WORDS = 4

Ranks = NDArray[np.int64]


@dataclass(frozen=True)
class Text:
    """Words by their rank in the vocabulary. A negative one is a noise word."""

    title: Ranks
    body: Ranks


@cache
def word(rank: int) -> str:
    """No stemmer changes it and no word list holds it, so a reference score needs neither."""
    if rank < 0:
        return NOISE[rank]
    letters = ""
    for _ in range(3):
        rank, syllable = divmod(rank, 50)
        letters += "bdklmnprtv"[syllable // 5] + "aeiou"[syllable % 5]
    return letters + "z"


def spelt(ranks: Ranks) -> str:
    return " ".join(_spellings()[ranks])


def text(number: int) -> Text:
    """About 600 words, the same each time."""
    random = np.random.default_rng(number)
    length = int(random.lognormal(6.27, 0.5)) + _TITLE_WORDS
    of_subject = _subject(number % SUBJECTS)[_zipf(random, _WORDS_OF_A_SUBJECT, length)]
    kind = random.random(length)
    body = np.where(kind < _SUBJECT_SHARE, of_subject, _zipf(random, VOCABULARY, length))
    body = np.where(kind > 1 - _NOISE_SHARE, -1 - _zipf(random, len(NOISE), length), body)
    return Text(of_subject[:_TITLE_WORDS], body)


@cache
def _subject(number: int) -> Ranks:
    return np.random.default_rng([number, 1]).integers(100, VOCABULARY // 5, _WORDS_OF_A_SUBJECT)


def _zipf(random: np.random.Generator, size: int, count: int) -> Ranks:
    return np.searchsorted(_cumulative_shares(size), random.random(count))


@cache
def _cumulative_shares(size: int) -> NDArray[np.float64]:
    # The commonest words of a language are its noise words, so the rest begin further down the curve.
    weights = np.cumsum(1 / (np.arange(size) + (20 if size == VOCABULARY else 1)))
    shares: NDArray[np.float64] = weights / weights[-1]
    return shares


@cache
def _spellings() -> NDArray[np.object_]:
    return np.array([*map(word, range(VOCABULARY)), *NOISE], dtype=object)
