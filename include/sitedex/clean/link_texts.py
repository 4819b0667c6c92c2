"""Collects, for each page, the texts of the links that lead to it."""

from sitedex.job import JobKind
from sitedex.store.queries import Queries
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
    at the pages that are about to get their first document.
    """
    run = worker.run
    with worker.transaction() as connection:
        is_reindex = run.crawl_kind is JobKind.REINDEX
        if not (is_reindex or SQL.links_may_have_changed(connection, crawl_id=run.crawl_id).scalar()):
            return
        requeued = redoing.set_link_texts(
            connection,
            site_id=run.site_id,
            new_only=run.crawl_kind is JobKind.ADD or worker.has_pages(connection, Stage.FETCH),
            has_selectors=run.site.extract.has_selectors,
            most_texts=MOST_TEXTS,
            most_targets=MOST_TARGETS,
            most_targets_share=MOST_TARGETS_SHARE,
        ).scalars()
        for page_ids in requeued.partitions(CHUNK_SIZE):
            worker.record(connection, [Event(each, "queued", detail="links to it have changed") for each in page_ids])
