"""The clean stage: applies the site's cleaning rules to each extracted document."""

from functools import cached_property, partial
from typing import Any

from sqlalchemy import Row

from sitedex.clean.cleaned import CleanDocument
from sitedex.clean.cleaner import Cleaner
from sitedex.clean.template import Template
from sitedex.containment import contained
from sitedex.document import Document
from sitedex.reasons import Rejected
from sitedex.store.content import pack, unpack
from sitedex.store.lineage import Event, Stage
from sitedex.store.mass_change import hold_mass_change
from sitedex.store.queries import Queries
from sitedex.store.runs import Run
from sitedex.store.workers import Worker, staged

SQL = Queries(__file__)


@staged(Stage.CLEAN)
def clean(worker: Worker) -> None:
    hold_mass_change(worker, "main text")
    rules = _SiteRules(worker.run)
    for batch in worker.batches():
        with worker.run.engine.connect() as connection:
            pages = SQL.extracted(connection, page_ids=[page.id for page in batch]).all()
        results = {page.id: contained(page.url, partial(rules.apply, page)) for page in pages}
        packed = {page_id: pack(each) for page_id, each in results.items() if isinstance(each, CleanDocument)}
        with worker.transaction() as connection:
            held = sorted(worker.still_held(connection, results))
            rows = [{"page_id": page_id, "cleaned": packed[page_id]} for page_id in held if page_id in packed]
            SQL.store_cleaned.for_each(connection, rows)
            worker.advance(connection, [_event(page_id, results[page_id]) for page_id in held], to=Stage.LOAD)


class _SiteRules:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._cleaner = Cleaner(run.engine, run.site.clean)

    @cached_property
    def _template(self) -> Template:
        return Template(self._run)

    def apply(self, page: Row[Any]) -> CleanDocument:
        document = unpack(page.extracted, Document)
        document.margins = self._template.remove_from(document.margins)
        if self._run.site.language != "auto":
            document.language = self._run.site.language
        return self._cleaner.clean(document, url=page.url, tags=page.tags)


def _event(page_id: int, result: CleanDocument | Rejected) -> Event:
    if isinstance(result, Rejected):
        return Event.of_rejection(page_id, result)
    language = f"language {result.language or 'unknown'}"
    return Event(page_id, "cleaned", detail="; ".join(filter(None, [language, result.truncation])))
