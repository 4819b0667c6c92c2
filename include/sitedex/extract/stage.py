"""The extract stage: reads each staged body in a parser process."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row

from sitedex import rule_versions
from sitedex.config import Site
from sitedex.digests import digest, number_of
from sitedex.document import Document, Download
from sitedex.extract.links import FileLinks
from sitedex.extract.member_rules import MemberRules
from sitedex.extract.reader import read_document
from sitedex.extract.selected_links import note_selected_links
from sitedex.extract.topic_files import TopicFiles
from sitedex.fetch.fingerprints import fingerprint_of
from sitedex.file_types.formats import BUNDLE_TYPES
from sitedex.job import JobKind
from sitedex.reasons import Reason, Rejected, Status
from sitedex.sandbox.feeding import as_completed
from sitedex.sandbox.pool import ParserPool
from sitedex.store.queries import Queries, records
from sitedex.store.state.content import decompress, pack
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.mass_change import hold_mass_change
from sitedex.store.state.workers import Worker, in_parts, staged
from sitedex.store.transitions import progress
from sitedex.url_errors import catch_url_errors

SQL = Queries(__file__)
_PARSERS = (read_document.__module__, "sitedex.extract.formats.html.page")  # Nearly every site has pages.
_PAGES_WORTH_A_PARSER = 10
_PAGES_THAT_NEED_TRAFILATURA = 50  # Among so many, nearly always some do.

Page = Row[Any]


@staged(Stage.EXTRACT)
def extract(worker: Worker) -> None:
    hold_mass_change(worker, "page")
    with parser_pool(worker.run.site) as parsers:
        read_batches(worker, parsers, worker.batches())


def parser_pool(site: Site) -> ParserPool:
    return ParserPool(site.parser_processes, site.parser_timeout, site.parser_memory, modules=_PARSERS)


def read_batches(worker: Worker, parsers: ParserPool, batches: Iterable[Sequence[Page]]) -> None:
    site = worker.run.site
    links, topic_files = FileLinks(worker), TopicFiles(worker.run)
    for batch in batches:
        with worker.run.engine.connect() as connection:
            bodies = {row.page_id: row for row in SQL.bodies(connection, page_ids=[page.id for page in batch])}
        # Largest first, so that the children finish together.
        pages = sorted((page for page in batch if page.id in bodies), key=lambda page: -len(bodies[page.id].body))
        web_pages = sum("html" in (body.media_type or "") for body in bodies.values())
        if web_pages >= _PAGES_THAT_NEED_TRAFILATURA:
            parsers.add_module("trafilatura")
        # Any other file may take long, whatever its size.
        wanted = max(1, len(pages) - web_pages + math.ceil(web_pages / _PAGES_WORTH_A_PARSER))
        read = as_completed(partial(_read, worker, parsers, bodies), pages, min(wanted, site.parser_processes))
        for part in in_parts(((page.id, result) for page, result in read), _length):
            results = {page_id: topic_files.judge(page_id, result) for page_id, result in part.items()}
            with worker.transaction() as connection:
                held = worker.still_held(connection, results)
                done = [(page, results[page.id]) for page in pages if page.id in held]
                documents = [(page, result) for page, result in done if isinstance(result, Document)]
                _store_rejections(worker, connection, {page.id: r for page, r in done if isinstance(r, Rejected)})
                _store_documents(worker, connection, documents)
                topic_files.store_results(connection, held)
                links.follow(connection, documents, {body.page_id for body in bodies.values() if body.is_nofollow})
                if site.extract.has_selectors:
                    note_selected_links(connection, {page.id: document for page, document in documents})


def _length(result: Document | Rejected) -> int:
    return sum(len(section.text) for section in result.sections) if isinstance(result, Document) else 0


def _read(worker: Worker, parsers: ParserPool, bodies: Mapping[int, Row[Any]], page: Page) -> Document | Rejected:
    staged_body = bodies[page.id]
    download = Download(
        page.url, decompress(staged_body.body), staged_body.declared_type, page.link_text, staged_body.media_type
    )
    site = worker.run.site
    return catch_url_errors(
        page.url, lambda: parsers.call(read_document, download, site.extract, site.ocr, MemberRules.of(site))
    )


def _store_rejections(worker: Worker, connection: Connection, rejections: dict[int, Rejected]) -> None:
    if not rejections:
        return
    site = worker.run.site
    # A skipped body would be skipped again, so it need not be read until it changes. A failure may pass.
    reasons = [
        {"id": page_id, "reason": rejection.reason if rejection.reason.status is Status.SKIPPED else None}
        for page_id, rejection in rejections.items()
    ]
    # Any of them may be an archive, which other settings would give a member to read.
    progress.record_unreadable(
        connection, rejections=records(reasons), rules=rule_versions.bundle_rules(site), keep_raw=_keeps_bodies(worker)
    )
    worker.advance(connection, [Event.of_rejection(*rejection) for rejection in rejections.items()], to=None)


def _store_documents(worker: Worker, connection: Connection, documents: Sequence[tuple[Page, Document]]) -> None:
    site = worker.run.site
    known = SQL.loaded_documents(
        connection, page_ids=[page.id for page, _ in documents], clean_rules=rule_versions.clean_rules(site)
    )
    loaded = {row.page_id: row.extracted for row in known}
    extract_rules, bundle_rules = rule_versions.extract_rules(site), rule_versions.bundle_rules(site)
    contents, summaries = [], []
    events: dict[bool, list[Event]] = {True: [], False: []}
    for page, document in documents:
        extracted, text_hash = pack(document), _text_hash(page, document)
        # Many pages differ from last time only by a token or a time stamp outside their text.
        is_new = page.id not in loaded or decompress(loaded[page.id]) != decompress(extracted)
        margin_hashes = records([number_of(block) for block in set(document.margins)])
        contents.append({"page_id": page.id, "extracted": extracted, "margin_hashes": margin_hashes})
        summaries.append(
            {
                "id": page.id,
                "text_hash": text_hash,
                "type": document.content_type,
                "rules": bundle_rules if document.content_type in BUNDLE_TYPES else extract_rules,
                "is_new": is_new,
                "fingerprint": _fingerprint(document),
            }
        )
        outcome = "extracted" if is_new else "unchanged"
        events[is_new].append(Event(page.id, outcome, detail=_describe(document), content_hash=text_hash))
    SQL.store_document.for_each(connection, [content | {"keep_raw": _keeps_bodies(worker)} for content in contents])
    progress.record_extraction(connection, pages=records(summaries), rules_version=rule_versions.extract_version())
    worker.record(connection, [Event.warning(page.id, Reason.TEXT_CUT) for page, each in documents if each.is_cut])
    worker.advance(connection, events[True], to=Stage.CLEAN)
    worker.advance(connection, events[False], to=None)


def _keeps_bodies(worker: Worker) -> bool:
    """A reindex drops none: if its settings are wrong, the bodies are the only way back without a crawl."""
    return worker.run.site.keep_raw or worker.run.job.kind is JobKind.REINDEX


def _text_hash(page: Page, document: Document) -> str:
    """Equal for exact duplicates. A file's title may come from its name or its link, so only a page's counts."""
    if not document.content:
        return digest(page.body_hash or page.url)
    return digest([document.title if document.file_type == "html" else None, document.content])


def _fingerprint(document: Document) -> str | None:
    """Without the title and headings, which a notice that takes the text's place may leave standing."""
    own = {document.title, *document.headings}
    return fingerprint_of("\n".join(line for line in document.content.splitlines() if line not in own))


def _describe(document: Document) -> str:
    size = f"{document.file_type}, {len(document.content):,} characters"
    return "; ".join(filter(None, [size, document.ocr_note, document.truncation]))
