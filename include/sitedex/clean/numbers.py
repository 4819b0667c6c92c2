"""Bare numbers."""

import re

from sitedex.clean.rule import Judge, Verdict
from sitedex.config import CleanSettings

_NUMBER = re.compile(r"[\d.,]+")


def rule(settings: CleanSettings, language: str) -> Judge:
    return lambda word: Verdict.NUMBER if settings.numbers and _NUMBER.fullmatch(word.text) else Verdict.KEEP
