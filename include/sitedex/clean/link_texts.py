"""Collects, for each page, the texts of the links that lead to it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from sitedex.job import JobKind
from sitedex.store.locks import share_documents
from sitedex.store.queries import Queries, records
from sitedex.store.state.frontier import CHUNK_SIZE
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import redoing

SQL = Queries(__file__)

MOST_TEXTS = 30  # For one page. The texts that most pages use are kept.
# A text that links to more pages than this, such as "Next" or "Read more", is ignored.
MOST_TARGETS = 4
MOST_TARGETS_SHARE = 0.02


def update_link_texts(worker: Worker) -> None:
    """Stores each page's link texts. If they have changed, its document is cleaned again.

    That reads all the site's links, so it waits for the crawl's last fetch. Before then, and in an `add`, it looks only
    at the pages that are about to get their first document. One task does it, and the other clean tasks wait for it.
    """
    run = worker.run
    with run.engine.begin() as reading:
        SQL.lock(reading, site_id=run.site_id)
        new_only = run.crawl_kind is JobKind.ADD or worker.has_pages(reading, Stage.FETCH)
        scope = {"site_id": run.site_id, "crawl_id": run.crawl_id, "run_id": run.id, "new_only": new_only}
        if not (read_to := SQL.unread(reading, **scope, worker_id=worker.id).scalar()):
            return
        share_documents(reading, run.site_id)  # Or a takedown could remove a text that is stored again below.
        worker.check_lease(reading)
        changed = SQL.changed_texts.streamed(
            reading,
            **scope,
            has_selectors=run.site.extract.has_selectors,
            most_texts=MOST_TEXTS,
            most_targets=MOST_TARGETS,
            most_targets_share=MOST_TARGETS_SHARE,
        )
        with changed:
            for pages in changed.partitions(CHUNK_SIZE):
                _store(worker, pages)
        SQL.note_reading(reading, **scope, read_to=read_to)


def _store(worker: Worker, pages: Sequence[Row[Any]]) -> None:
    with worker.transaction() as connection:
        requeued = redoing.set_link_texts(connection, pages=records([page._asdict() for page in pages])).scalars()
        worker.record(connection, [Event(each, "queued", detail="links to it have changed") for each in requeued])
