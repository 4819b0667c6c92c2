"""Noise words: those on PostgreSQL's Snowball stop list for the language, and the site's own."""

from sitedex.clean.masking import comparable
from sitedex.config import CleanSettings
from sitedex.index.analysis.verdicts import Judge, Verdict, Word


def rule(settings: CleanSettings, language: str) -> Judge:
    extra = {word for entry in settings.extra_noise_words for word in comparable(entry).split()}

    def judge(word: Word) -> Verdict:
        if not settings.noise_words:
            return Verdict.KEEP
        if extra and comparable(word.text) in extra:
            return Verdict.HIDDEN
        return Verdict.NOISE if word.is_stop_word else Verdict.KEEP

    return judge
