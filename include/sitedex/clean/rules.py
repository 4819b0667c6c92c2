"""The cleaning rules. Each takes a site's settings and a language, and returns a function that judges a word."""

from collections.abc import Callable

from sitedex.clean import noise_words, numbers, swear_words
from sitedex.clean.masking import comparable
from sitedex.config import CleanSettings
from sitedex.index.analysis.verdicts import Judge, Verdict, Word

RULES: list[Callable[[CleanSettings, str], Judge]] = [
    noise_words.rule,
    numbers.rule,
    swear_words.rule,
]


def strictest_judge(settings: CleanSettings, language: str) -> Judge:
    judges = [rule(settings, language) for rule in RULES]
    kept = set(map(comparable, settings.keep_words))

    def judge(word: Word) -> Verdict:
        return Verdict.KEEP if kept and comparable(word.text) in kept else max([each(word) for each in judges])

    return judge
