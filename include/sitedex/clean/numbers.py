"""Bare numbers."""

import re

from sitedex.config import CleanSettings
from sitedex.index.analysis.verdicts import Judge, Verdict

_NUMBER = re.compile(r"[\d.,]+")


def rule(settings: CleanSettings, language: str) -> Judge:
    return lambda word: Verdict.NUMBER if settings.numbers and _NUMBER.fullmatch(word.text) else Verdict.KEEP
