"""The load stage: makes cleaned documents searchable, one for each distinct text."""

from collections.abc import Mapping

import psycopg
from sqlalchemy.exc import DBAPIError

from sitedex import rule_versions
from sitedex.index.entry import CleanDocument
from sitedex.index.pins import replace_pins
from sitedex.index.writer import upsert_documents
from sitedex.load.duplicates import fold_duplicates, reopen_outranked_folds
from sitedex.load.moves import retire_old_addresses
from sitedex.reasons import Reason, Rejected
from sitedex.store.content import unpack
from sitedex.store.database import first_line
from sitedex.store.lineage import Event, Stage
from sitedex.store.queries import Queries, records
from sitedex.store.transitions import progress
from sitedex.store.workers import Worker, staged

SQL = Queries(__file__)
_DOCUMENT_ERRORS = (psycopg.DataError, psycopg.errors.ProgramLimitExceeded)


@staged(Stage.LOAD)
def load(worker: Worker) -> None:
    with worker.transaction() as connection:
        replace_pins(connection, worker.run.site_id, worker.run.site)
    for batch in worker.batches():
        with worker.run.engine.connect() as connection:
            rows = SQL.cleaned(connection, page_ids=[page.id for page in batch]).all()
        _load_what_can_be(worker, {row.page_id: unpack(row.cleaned, CleanDocument) for row in rows})
    retire_old_addresses(worker)
    reopen_outranked_folds(worker)


def _load_what_can_be(worker: Worker, documents: Mapping[int, CleanDocument]) -> None:
    """If PostgreSQL refuses a document's data, loads the batch one by one, so that only that document fails."""
    try:
        _load(worker, documents)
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


def _load(worker: Worker, documents: Mapping[int, CleanDocument]) -> None:
    run = worker.run
    with worker.transaction() as connection:
        held = {page_id: documents[page_id] for page_id in sorted(worker.still_held(connection, documents))}
        pages = [{"id": page_id, "hreflang_url": document.hreflang_url} for page_id, document in held.items()]
        progress.record_load(
            connection, page_ids=list(held), pages=records(pages), rules=rule_versions.clean_rules(run.site)
        )
        duplicates = fold_duplicates(connection, run, held)
        originals = {page_id: document for page_id, document in held.items() if page_id not in duplicates}
        upsert_documents(connection, run.site_id, originals)
        events = [Event(page_id, "loaded") for page_id in originals]
        events += [Event.of_rejection(*duplicate) for duplicate in duplicates.items()]
        worker.advance(connection, events, to=None)
