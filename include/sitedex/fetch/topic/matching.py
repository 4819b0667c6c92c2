"""Finds a topic's words in a text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote

from msgspec import Struct

from sitedex.index.analysis.patterns import PATTERNS

_WORD = re.compile(PATTERNS["run_pattern"])
_WITHOUT_SPACES = re.compile(f"[{PATTERNS['unspaced_letters']}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SHORTEST_ROOT = 5  # A shorter stem is the start of too many other words.
_SHORT_GAP = re.compile(r"(?:[^.!?;。\s]|\s++){0,20}")  # Room for a few small words, within one sentence.


class Fit(Struct):
    """A mention is a run of different topic words that stand close together, in any order."""

    word_counts: list[int]  # For each of the topic's words.
    mentions: list[float]  # For each mention, the share of the topic's words that it has.

    @property
    def occurrences(self) -> int:
        return sum(self.word_counts)

    @property
    def best_mention(self) -> float:
        return max(self.mentions, default=0)

    @property
    def close_mentions(self) -> list[float]:
        """The mentions that have several of the topic's words, or its only word."""
        return [share for share in self.mentions if share == 1 or share > 1 / len(self.word_counts)]


def words_of(text: str) -> list[str]:
    """In lower case, and still with their accents, which a stemmer needs."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    return [word for word in words if any(map(str.isalnum, word))]


def pattern_for(word: str, stem: str) -> str:
    """Matches the word in its inflected forms."""
    word, stem = _folded(word), _folded(stem)
    if _WITHOUT_SPACES.search(word):
        return re.escape(word)
    root = stem.removesuffix("i")  # The stem of "battery" and "batteries" is "batteri".
    if len(root) >= _SHORTEST_ROOT:
        forms = rf"{re.escape(root)}[^\W\d_]{{0,4}}"
    else:
        singular = word if word == stem else word.removesuffix("s")
        forms = rf"(?:{re.escape(stem)}|{re.escape(singular)})(?:s|es|ed|ing)?"
    return rf"(?<![^\W_])(?:{re.escape(word)}|{forms})(?![^\W_])"


def fit_of(text: str, patterns: Sequence[str]) -> Fit:
    text = _folded(text)
    word_counts = [0] * len(patterns)
    mentions: list[set[int]] = []
    end = 0
    for match in _any_of(tuple(patterns)).finditer(text):
        word = (match.lastindex or 0) - 1
        word_counts[word] += 1
        is_near = mentions and _SHORT_GAP.fullmatch(text, end, match.start())
        if not is_near or word in mentions[-1]:
            mentions.append(set())
        mentions[-1].add(word)
        end = match.end()
    return Fit(word_counts, [len(words) / len(patterns) for words in mentions])


def fit_of_url(url: str, patterns: Sequence[str]) -> Fit:
    """Only the path and the query count. Otherwise every link of a host with a fitting name would match."""
    return fit_of(unquote(url.split("/", 3)[3]), patterns)


@lru_cache(maxsize=8)
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"({pattern})" for pattern in patterns))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))
