"""The clean stage: applies the site's cleaning rules to each extracted document."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from sqlalchemy import Row

from sitedex.clean.cleaner import CrawledDocument
from sitedex.clean.cleaners import Cleaners
from sitedex.clean.link_texts import update_link_texts
from sitedex.clean.same_documents import load_digest, settle_same_documents
from sitedex.clean.template import Template
from sitedex.clean.transform import Transform
from sitedex.document import Document
from sitedex.index.entry import CleanDocument
from sitedex.job import JobKind
from sitedex.reasons import Reason, Rejected
from sitedex.store.queries import Queries
from sitedex.store.state.content import pack, unpack
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.mass_change import hold_mass_change
from sitedex.store.state.runs import Run
from sitedex.store.state.text_loss import mark_losses, restage_waiting_pages
from sitedex.store.state.workers import Worker, staged
from sitedex.store.transitions import progress
from sitedex.url_errors import catch_url_errors
from sitedex.url_patterns import compiled

SQL = Queries(__file__)
_BYTES_WORTH_A_VACUUM = 1_000_000


class _Cleaned(NamedTuple):
    page_id: int
    packed: bytes  # Unpacked, a whole batch would take many times the memory.
    detail: str
    is_newly_cut: bool  # The transform has made it longer than the limit.
    text_bytes: int
    load_digest: int


@staged(Stage.CLEAN)
def clean(worker: Worker) -> None:
    hold_mass_change(worker, "main text")
    restage_waiting_pages(worker)
    update_link_texts(worker)
    with Transform(worker.run.site) as transform, Cleaners(worker.run) as cleaners:
        rules = _SiteRules(worker.run, transform, cleaners)
        body_bytes = 0
        for batch in worker.batches():
            before, body_bytes = body_bytes, body_bytes + sum(page.size_bytes or 0 for page in batch)
            if before < _BYTES_WORTH_A_VACUUM <= body_bytes and worker.run.job.kind is not JobKind.REINDEX:
                _free_staged_space(worker.run)
            _clean_batch(worker, rules, [page.id for page in batch])


def _free_staged_space(run: Run) -> None:
    """Vacuums now, so that cleaned documents reuse the space of the bodies. Autovacuum would come too late."""
    with run.engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        SQL.free_staged_space(connection)


def _clean_batch(worker: Worker, rules: "_SiteRules", page_ids: list[int]) -> None:
    with worker.run.engine.connect() as connection:
        pages = SQL.extracted(connection, page_ids=page_ids).all()
    results = rules.apply(pages)
    with worker.transaction() as connection:
        held = {page_id: results[page_id] for page_id in sorted(worker.still_held(connection, results))}
        cleaned = [each for each in held.values() if isinstance(each, _Cleaned)]
        same = settle_same_documents(worker, connection, {each.page_id: each.load_digest for each in cleaned})
        changed = [each for each in cleaned if each.page_id not in same]
        SQL.store_cleaned.for_each(connection, [each._asdict() for each in changed])
        mark_losses(connection, worker.run, {each.page_id: each.text_bytes for each in changed})
        worker.record(
            connection, [Event.warning(each.page_id, Reason.TEXT_CUT) for each in cleaned if each.is_newly_cut]
        )
        if rejected := [page_id for page_id, result in held.items() if isinstance(result, Rejected)]:
            progress.record_uncleaned(connection, page_ids=rejected)
        events = [_event(page_id, result) for page_id, result in held.items() if page_id not in same]
        worker.advance(connection, events, to=Stage.LOAD)


class _SiteRules:
    def __init__(self, run: Run, transform: Transform, cleaners: Cleaners) -> None:
        self._run = run
        self._transform = transform
        self._cleaners = cleaners
        self._boosts = list(zip(compiled(tuple(run.site.boosts)), run.site.boosts.values(), strict=True))

    @cached_property
    def _template(self) -> Template:
        return Template(self._run)

    def apply(self, pages: Sequence[Row[Any]]) -> dict[int, _Cleaned | Rejected]:
        by_id = {page.id: page for page in pages}
        results: dict[int, _Cleaned | Rejected] = {}
        newly_cut: set[int] = set()

        def transformed() -> Iterator[tuple[int, CrawledDocument]]:
            for page in pages:
                result = catch_url_errors(page.url, partial(self._transformed, page, newly_cut))
                if isinstance(result, Rejected):
                    results[page.id] = result
                else:
                    yield page.id, result

        for page_id, cleaned in self._cleaners.clean(transformed(), sum(len(page.extracted or b"") for page in pages)):
            if isinstance(cleaned, Rejected):
                results[page_id] = cleaned
            else:
                page = by_id[page_id]
                results[page_id] = catch_url_errors(
                    page.url, partial(self._packed, page, cleaned, page_id in newly_cut)
                )
        return results

    def _packed(self, page: Row[Any], cleaned: CleanDocument, is_newly_cut: bool) -> _Cleaned:
        cleaned.boost = math.prod((factor for urls, factor in self._boosts if urls.search(page.url)), start=1.0)
        cleaned.load_digest = digest = load_digest(cleaned, self._run.site, page.text_hash)
        detail = f"language {cleaned.document.language or 'unknown'}"
        return _Cleaned(page.id, pack(cleaned), detail, is_newly_cut, len(cleaned.document.content.encode()), digest)

    def _transformed(self, page: Row[Any], newly_cut: set[int]) -> CrawledDocument:
        document = unpack(page.extracted, Document)
        document.margins = self._template.remove_from(document.margins)
        if self._run.site.language != "auto":
            document.language = self._run.site.language
        crawled = self._transform.apply(CrawledDocument(document, page.url, page.tags, page.link_texts))
        if crawled.document.is_cut and not document.is_cut:
            newly_cut.add(page.id)
        return crawled


def _event(page_id: int, result: _Cleaned | Rejected) -> Event:
    if isinstance(result, Rejected):
        return Event.of_rejection(page_id, result)
    return Event(page_id, "cleaned", detail=result.detail)
