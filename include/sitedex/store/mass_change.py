"""Holds back a change that turns many different pages into one, as a maintenance or login page does."""

from typing import Literal

from sitedex.config import BRAKE_MINIMUM
from sitedex.reasons import Reason, Rejected
from sitedex.store.lineage import Event
from sitedex.store.queries import Queries
from sitedex.store.workers import Worker

SQL = Queries(__file__)


def hold_mass_change(worker: Worker, compared: Literal["page", "main text"]) -> None:
    """Looks at the whole crawl so far, not just this run. `--allow-deletions` lets the change through.

    Whole pages are compared before extract, which covers redirects and soft 404s. Main texts are compared before
    clean, which covers a notice under each page's own title.
    """
    run = worker.run
    with worker.transaction() as connection:
        held = SQL.hold(
            connection,
            site_id=run.site_id,
            crawl_id=run.crawl_id,
            by_page=compared == "page",
            brake_minimum=BRAKE_MINIMUM,
            brake_share=run.site.max_delete_share,
        ).scalars()
        events = [Event.of_rejection(page_id, Rejected(Reason.MASS_CHANGE)) for page_id in held]
        worker.advance(connection, events, to=None)
