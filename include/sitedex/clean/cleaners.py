"""Shares out a task's cleaning. A small site is cleaned in the task's own process, and a larger one in children."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Self

from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.clean.in_child import clean_in_child
from sitedex.index.analysis.stems import DatabaseStems
from sitedex.index.entry import CleanDocument
from sitedex.reasons import Rejected
from sitedex.sandbox.feeding import as_completed
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import in_parts
from sitedex.url_errors import catch_url_errors

BYTES_WORTH_CHILDREN = 600_000  # Of packed documents. Cleaning so much takes longer than starting the children.
_FINER = 20  # Parts are this much smaller than in other stages, so that the children finish a batch together.
_FIXED_COST = 1000  # Of a document, in characters.

_Part = dict[int, CrawledDocument]


class Cleaners:
    """A context manager."""

    def __init__(self, run: Run) -> None:
        self._site = site = run.site
        self._stems = DatabaseStems(run.engine)
        self._own = Cleaner(self._stems, site.clean, site.synonyms)
        self._pool = ParserPool(
            site.parser_processes, site.parser_timeout, site.parser_memory, modules=(clean_in_child.__module__,)
        )
        self._bytes = 0

    def __enter__(self) -> Self:
        self._pool.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        if self._uses_children:
            self._pool.end_idle_children()  # They remember many words.
        self._pool.__exit__(*error)

    def clean(
        self, documents: Iterable[tuple[int, CrawledDocument]], packed_bytes: int
    ) -> Iterator[tuple[int, CleanDocument | Rejected]]:
        """Each document comes with its page's id. The results come in any order."""
        self._bytes += packed_bytes
        parts = in_parts(documents, lambda crawled: _FINER * _cost(crawled))
        if self._uses_children:
            for part, cleaned in as_completed(self._in_child, parts, self._site.parser_processes):
                yield from zip(part, cleaned or self._here(list(part.values())), strict=True)
        else:
            for part in parts:
                yield from zip(part, self._here(list(part.values())), strict=True)

    @property
    def _uses_children(self) -> bool:
        return self._site.parser_processes > 1 and self._bytes >= BYTES_WORTH_CHILDREN

    def _in_child(self, part: _Part) -> list[CleanDocument] | None:
        """None if the child fails. The task then does the work, so that no result depends on a child's limits."""
        with suppress(Rejected):
            return clean_in_child(self._pool, self._stems, self._site.clean, self._site.synonyms, list(part.values()))
        return None

    def _here(self, documents: list[CrawledDocument]) -> list[CleanDocument | Rejected]:
        """If they fail together, it tries them one by one, so that a bad document fails alone."""
        cleaned = catch_url_errors(
            documents[0].url if len(documents) == 1 else self._site.name, lambda: self._own.clean(documents)
        )
        if not isinstance(cleaned, Rejected):
            return [*cleaned]
        return [cleaned] if len(documents) == 1 else [self._here([each])[0] for each in documents]


def _cost(crawled: CrawledDocument) -> int:
    document = crawled.document
    return _FIXED_COST + sum(len(section.text) for section in document.sections) + sum(map(len, document.margins))
