"""Cleans documents in a pool's child. It has no connection to the database, so its task looks the stems up."""

from contextvars import ContextVar
from functools import cache

from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings
from sitedex.index.analysis.lexicon import Stems
from sitedex.index.entry import CleanDocument
from sitedex.sandbox.child import call_in_parent
from sitedex.sandbox.pool import ParserPool

_Synonyms = tuple[tuple[str, ...], ...]

_stems_of_task: ContextVar[Stems] = ContextVar("stems")  # The thread that makes a call also answers its child.


def clean_in_child(
    pool: ParserPool, stems: Stems, settings: CleanSettings, synonyms: _Synonyms, documents: list[CrawledDocument]
) -> list[CleanDocument]:
    _stems_of_task.set(stems)
    return pool.call(_clean, settings, synonyms, documents)


def _stemmer(language: str) -> str:
    return _stems_of_task.get().stemmer(language)


def _analysis(runs: list[str], stemmer: str) -> str:
    return _stems_of_task.get().analysis(runs, stemmer)


# The rest runs in the child.


class _StemsFromTask:
    def stemmer(self, language: str) -> str:
        return call_in_parent(_stemmer, language)

    def analysis(self, runs: list[str], stemmer: str) -> str:
        return call_in_parent(_analysis, runs, stemmer)


def _clean(settings: CleanSettings, synonyms: _Synonyms, documents: list[CrawledDocument]) -> list[CleanDocument]:
    return _cleaner(settings, synonyms).clean(documents)


@cache
def _cleaner(settings: CleanSettings, synonyms: _Synonyms) -> Cleaner:
    return Cleaner(_StemsFromTask(), settings, synonyms)
