"""Handles a site's move to https, or to or from www., which must not count as lost pages or as an outage."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row

from sitedex.load.duplicates import pass_tags_on
from sitedex.load.ranking import start_origins
from sitedex.reasons import Effect, Reason, reasons_with
from sitedex.store.queries import Queries
from sitedex.store.state.lineage import Event
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import removal

SQL = Queries(__file__)


def retire_old_addresses(worker: Worker) -> None:
    """Removes the documents of URLs whose twin now serves the page. The deletion brake does not count these."""
    run = worker.run
    with run.engine.connect() as connection:  # Nearly always there are none, and other loads need not wait.
        if not _old_addresses(connection, run):
            return
    with worker.transaction(changes_documents=True) as connection:
        retired = _old_addresses(connection, run)
        removal.retire_moved(
            connection,
            page_ids=[page.id for page in retired],
            twin_urls=[page.twin_url for page in retired],
            definite=reasons_with(Effect.REMOVES),
        )
        pass_tags_on(connection, {page.id: page.twin_id for page in retired})
        events = [Event(page.id, Reason.MOVED.status, Reason.MOVED, f"to {page.twin_url}") for page in retired]
        worker.record(connection, events)


def _old_addresses(connection: Connection, run: Run) -> Sequence[Row[Any]]:
    origins = start_origins(connection, run)
    return SQL.old_addresses(connection, site_id=run.site_id, crawl_id=run.crawl_id, start_origins=origins).all()
