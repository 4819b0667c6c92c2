"""Holds back a change that turns many different pages into one, as a maintenance or login page does."""

from typing import Literal

from sitedex.config import BRAKE_MINIMUM
from sitedex.reasons import Reason, Rejected
from sitedex.store.queries import Queries, records
from sitedex.store.state.approval import approval_of
from sitedex.store.state.lineage import Event
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import progress

SQL = Queries(__file__)
# The extract_rules of a page whose new text a reindex refused. It equals no digest, so the body is read again.
REFUSED_RULES = "refused"


def hold_mass_change(worker: Worker, compared: Literal["page", "main text"]) -> None:
    """Looks at the whole crawl so far, not just this run. What the run's approval covers is let through.

    Whole pages are compared before extract, which covers redirects and soft 404s. Main texts are compared before
    clean, which covers a notice under each page's own title, and a reindex with a wrong selector.
    """
    run = worker.run
    with run.engine.connect() as connection:
        if not SQL.may_have_suspects(connection, site_id=run.site_id, crawl_id=run.crawl_id).scalar():
            return
    with worker.transaction() as connection:
        approval = approval_of(connection, run)
        if approval.is_for_the_site:
            return
        held = SQL.suspect_pages(
            connection,
            site_id=run.site_id,
            crawl_id=run.crawl_id,
            approved=records(approval.page_ids),
            by_page=compared == "page",
            brake_minimum=BRAKE_MINIMUM,
            brake_share=run.site.max_delete_share,
        ).all()
        if held:
            progress.hold_back(
                connection,
                page_ids=[page.id for page in held],
                reindexed_ids=[page.id for page in held if page.is_reindexed],
                refused_rules=REFUSED_RULES,
            )
            worker.record(connection, [Event.of_rejection(page.id, Rejected(Reason.MASS_CHANGE)) for page in held])
