"""Bare numbers. One that a hyphen joins to a word, as in covid-19, is part of that word."""

import re

from sitedex.clean.rule import Judge, Verdict, Word
from sitedex.config import CleanSettings

_NUMBER = re.compile(r"[\d.,]+")
_JOINED_TO_A_WORD = re.compile(r"[^\W\d]-\d|\d-[^\W\d]")


def rule(settings: CleanSettings, language: str) -> Judge:
    def judge(word: Word) -> Verdict:
        is_bare = settings.numbers and _NUMBER.fullmatch(word.text) and not _JOINED_TO_A_WORD.search(word.piece)
        return Verdict.UNINDEXED if is_bare else Verdict.KEEP

    return judge
