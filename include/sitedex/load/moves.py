"""Handles a site's move to https, or to or from www., which must not count as lost pages or as an outage."""

from sitedex.load.duplicates import pass_tags_on
from sitedex.load.ranking import start_origins
from sitedex.reasons import Effect, Reason, reasons_with
from sitedex.store.queries import Queries
from sitedex.store.state.lineage import Event
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import removal

SQL = Queries(__file__)


def retire_old_addresses(worker: Worker) -> None:
    """Removes the documents of URLs whose twin now serves the page. The deletion brake does not count these."""
    run = worker.run
    with worker.transaction(changes_documents=True) as connection:
        retired = SQL.old_addresses(
            connection, site_id=run.site_id, crawl_id=run.crawl_id, start_origins=start_origins(connection, run)
        ).all()
        if not retired:
            return
        removal.retire_moved(
            connection,
            page_ids=[page.id for page in retired],
            twin_urls=[page.twin_url for page in retired],
            definite=reasons_with(Effect.REMOVES),
        )
        pass_tags_on(connection, {page.id: page.twin_id for page in retired})
        events = [Event(page.id, Reason.MOVED.status, Reason.MOVED, f"to {page.twin_url}") for page in retired]
        worker.record(connection, events)
