"""How well a text, a link or a page fits a topic."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote

from msgspec import Struct

_WORD = re.compile(r"[^\W_]+[+#]*")
_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SHORTEST_ROOT = 5  # Anything shorter begins too many other words.


class Fit(Struct):
    occurrences: int
    coverage: float  # The share of the topic's words that occur.


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(_WORD.findall(_folded(text))))


def pattern_for(word: str, stem: str) -> str:
    """Matches the word in its inflected forms."""
    if _WITHOUT_SPACES.search(word):
        return re.escape(word)
    root = stem.removesuffix("i")  # The stem of "battery" and "batteries" is "batteri".
    forms = (
        rf"{re.escape(root)}[^\W\d_]{{0,4}}" if len(root) >= _SHORTEST_ROOT else rf"{re.escape(stem)}(?:s|es|ed|ing)?"
    )
    return rf"(?<![^\W_])(?:{re.escape(word)}|{forms})(?![^\W_])"


def fit_of(text: str, patterns: Sequence[str]) -> Fit:
    found = Counter(match.lastindex for match in _any_of(tuple(patterns)).finditer(_folded(text)))
    return Fit(found.total(), len(found) / len(patterns))


def fit_of_url(url: str, patterns: Sequence[str]) -> Fit:
    """Of its path and query: a host's name would make each of its links fit."""
    return fit_of(unquote(url.split("/", 3)[3]), patterns)


def page_score(text: Fit, matching_links: int) -> float:
    """Having all of the words counts for more than repeating one."""
    return text.coverage * (math.log1p(text.occurrences) + math.log1p(matching_links))


def link_score(anchor: Fit, url: Fit, score_of_its_page: float) -> float:
    """How likely a link is to lead to the topic. What it says of itself comes first."""
    return 4 * anchor.coverage + 2 * url.coverage + score_of_its_page / (1 + score_of_its_page)


@lru_cache(maxsize=8)
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"({pattern})" for pattern in patterns))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))
