"""The load stage: makes cleaned documents searchable, one for each distinct text."""

from collections.abc import Mapping

import psycopg
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from sitedex import rule_versions
from sitedex.index.entry import CleanDocument
from sitedex.index.field_names import store_field_names
from sitedex.index.pins import replace_pins
from sitedex.index.word_lists import store_word_lists
from sitedex.index.writer import forget_vectors, upsert_documents
from sitedex.load.duplicates import BatchDuplicates, Fold, reopen_outranked_folds
from sitedex.load.moves import retire_old_addresses
from sitedex.reasons import Reason, Rejected
from sitedex.store.database import first_line
from sitedex.store.locks import share_documents
from sitedex.store.queries import Queries, records
from sitedex.store.state.content import unpack
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.text_loss import judge_text_loss
from sitedex.store.state.threads import work_in_threads
from sitedex.store.state.workers import Worker, in_parts, staged
from sitedex.store.transitions import progress

SQL = Queries(__file__)
_DOCUMENT_ERRORS = (psycopg.DataError, psycopg.errors.ProgramLimitExceeded)
_MOST_THREADS = 3  # More would only wait for Python, or for the lock on the site's statistics.


@staged(Stage.LOAD)
def load(worker: Worker) -> None:
    with worker.transaction() as connection:
        replace_pins(connection, worker.run.site_id, worker.run.site)
        store_field_names(connection, worker.run.site_id, worker.run.site)
        if not worker.run.site.embeddings:  # They would go stale.
            forget_vectors(connection, worker.run.site_id)
        judge_text_loss(worker, connection)
    # Which of several nearly equal pages are folded depends on the order in which they are loaded.
    threads = 1 if worker.run.site.near_duplicates else min(worker.run.site.parser_processes, _MOST_THREADS)
    work_in_threads(worker, _load_batches, threads)
    retire_old_addresses(worker)
    reopen_outranked_folds(worker)


def _load_batches(worker: Worker) -> None:
    for batch in worker.batches():
        with worker.run.engine.connect() as connection:
            rows = SQL.cleaned(connection, page_ids=[page.id for page in batch]).all()
        documents = ((row.page_id, unpack(row.cleaned, CleanDocument)) for row in rows)
        for part in in_parts(documents, lambda cleaned: len(cleaned.document.content)):
            with worker.run.engine.begin() as connection:
                store_word_lists(connection, worker.run.site_id, part.values())
            _load_what_can_be(worker, part)


def _load_what_can_be(worker: Worker, documents: Mapping[int, CleanDocument]) -> None:
    """If PostgreSQL refuses a document's data, loads the batch one by one, so that only that document fails."""
    try:
        if not _load_beside_others(worker, documents):
            _load_alone(worker, documents)
    except (DBAPIError, psycopg.Error) as error:
        cause = getattr(error, "orig", error)
        if not isinstance(cause, _DOCUMENT_ERRORS):
            raise
        if len(documents) > 1:
            for page_id, document in documents.items():
                _load_what_can_be(worker, {page_id: document})
            return
        refusal = Rejected(Reason.NOT_STORABLE, first_line(cause))
        with worker.transaction() as connection:
            held = worker.still_held(connection, documents)
            worker.advance(connection, [Event.of_rejection(page_id, refusal) for page_id in held], to=None)


def _load_beside_others(worker: Worker, documents: Mapping[int, CleanDocument]) -> bool:
    """Writes the documents first, and then locks the site only to check the result.

    If the worker has lost a page meanwhile, or the duplicates have changed, it rolls back and returns False.
    """
    run = worker.run
    with run.engine.connect() as connection:
        share_documents(connection, run.site_id)
        worker.check_lease(connection)
        worker.sign_changes(connection)
        duplicates = BatchDuplicates(connection, run, documents)
        written = _originals(documents, duplicates.find())
        upsert_documents(connection, run.site_id, written)

        worker.lock_site(connection)
        if worker.still_held(connection, documents) != documents.keys():
            return False
        _record_load(worker, connection, documents)
        folds = duplicates.find()
        if _originals(documents, folds).keys() != written.keys():
            return False
        duplicates.apply(folds)
        _advance(worker, connection, documents, folds)
        connection.commit()
    return True


def _load_alone(worker: Worker, documents: Mapping[int, CleanDocument]) -> None:
    with worker.transaction(changes_documents=True) as connection:
        held = {page_id: documents[page_id] for page_id in sorted(worker.still_held(connection, documents))}
        _record_load(worker, connection, held)
        duplicates = BatchDuplicates(connection, worker.run, held)
        folds = duplicates.find()
        upsert_documents(connection, worker.run.site_id, _originals(held, folds))
        duplicates.apply(folds)
        _advance(worker, connection, held, folds)


def _originals(documents: Mapping[int, CleanDocument], folds: Mapping[int, Fold]) -> dict[int, CleanDocument]:
    return {page_id: documents[page_id] for page_id in sorted(documents) if page_id not in folds}


def _record_load(worker: Worker, connection: Connection, documents: Mapping[int, CleanDocument]) -> None:
    pages = [
        {"id": page_id, "hreflang_url": cleaned.document.alternates.get(cleaned.document.language or "")}
        for page_id, cleaned in documents.items()
    ]
    progress.record_load(
        connection,
        page_ids=list(documents),
        pages=records(pages),
        rules=rule_versions.clean_rules(worker.run.site),
        extract_rules=rule_versions.current_extract_rules(worker.run.site),
        rules_version=rule_versions.extract_version(),
    )


def _advance(
    worker: Worker, connection: Connection, documents: Mapping[int, CleanDocument], folds: Mapping[int, Fold]
) -> None:
    events = [Event(page_id, "loaded") for page_id in _originals(documents, folds)]
    events += [Event.of_rejection(page_id, fold.rejection) for page_id, fold in folds.items()]
    worker.advance(connection, events, to=None)
