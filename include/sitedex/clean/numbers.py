"""Bare numbers. One that a hyphen joins to a word, as in covid-19, is part of that word."""

import re
from functools import lru_cache

from sitedex.clean.rule import Judge, Verdict, Word
from sitedex.config import CleanSettings

_NUMBER = re.compile(r"[\d.,]+")


def rule(settings: CleanSettings, language: str) -> Judge:
    def judge(word: Word) -> Verdict:
        is_bare = settings.numbers and _NUMBER.fullmatch(word.text) and not _is_compound(word.piece)
        return Verdict.UNINDEXED if is_bare else Verdict.KEEP

    return judge


@lru_cache(maxsize=1)  # A piece may hold thousands of numbers.
def _is_compound(piece: str) -> bool:
    return bool(re.search(r"[^\W\d]-\d|\d-[^\W\d]", piece))
