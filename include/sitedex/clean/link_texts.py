"""What the other pages of a site call each page."""

from sitedex.job import JobKind
from sitedex.store.lineage import Event
from sitedex.store.queries import Queries
from sitedex.store.transitions import redoing
from sitedex.store.workers import Worker

SQL = Queries(__file__)

MOST_TEXTS = 30  # Of one page: those that the most pages use.
# A text that leads to more pages than this, as "Next" and "Read more" do, names none of them.
MOST_TARGETS = 4
MOST_TARGETS_SHARE = 0.02


def update_link_texts(worker: Worker) -> None:
    """Stores each page's texts, and has a document cleaned again if they have changed."""
    run = worker.run
    with worker.transaction() as connection:
        if run.crawl_kind is not JobKind.REINDEX and not SQL.links_may_have_changed(connection, run_id=run.id).scalar():
            return
        requeued = redoing.set_link_texts(
            connection,
            site_id=run.site_id,
            has_selectors=run.site.extract.has_selectors,
            most_texts=MOST_TEXTS,
            most_targets=MOST_TARGETS,
            most_targets_share=MOST_TARGETS_SHARE,
        ).scalars()
        worker.record(connection, [Event(page_id, "queued", detail="links to it have changed") for page_id in requeued])
