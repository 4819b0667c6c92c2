"""What the cleaning rules may say of a word, and so where it is searchable."""

from collections.abc import Callable
from enum import IntEnum

from msgspec import Struct

MASK = "****"  # Stands for a masked word in public text.


class Word(Struct, frozen=True, gc=False):
    text: str  # As sitedex.words() gives it.
    lexeme: str
    is_stop_word: bool


class Verdict(IntEnum):
    """The strictest one wins. Only a kept word is in `clean_text` and in the body's `search_vector`."""

    KEEP = 0
    NUMBER = 1  # Searchable; with `strict`, only in titles and headings. Kept if a hyphen joins it to a word.
    NOISE = 2  # Searchable as NUMBER is, with little weight in a query.
    HIDDEN = 3  # Noise that is searchable only in titles and headings.
    BANNED = 4  # Searchable nowhere.


Judge = Callable[[Word], Verdict]
