"""What a cleaning rule is: given a site's settings and a language, a judge of single words."""

import unicodedata
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from sitedex.config import CleanSettings


class Word(NamedTuple):
    text: str  # As sitedex.words() gives it: normalised and in lower case.
    lexeme: str
    is_stop_word: bool
    piece: str  # The text that it was part of, such as "COVID-19" for "19".


class Verdict(IntEnum):
    """The strictest one wins."""

    KEEP = 0
    UNINDEXED = 1  # Searchable in titles and headings; elsewhere only as part of a phrase.
    NOISE = 2  # Searchable in titles and headings; elsewhere a gap.
    BANNED = 3  # A gap everywhere.


Judge = Callable[[Word], Verdict]
Rule = Callable[[CleanSettings, str], Judge]


def comparable(text: str) -> str:
    """The form in which words are compared with the entries of a list."""
    return unicodedata.normalize("NFKC", text).casefold().strip()
