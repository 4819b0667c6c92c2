"""The number that stands for a term in the index."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

_MAX_REMEMBERED = 100_000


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
