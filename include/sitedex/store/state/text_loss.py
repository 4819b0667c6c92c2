"""Holds back a change that takes much of the text out of many pages, as a wrong selector or a broken template does.

The clean stage marks each page that has shrunk. The load stage claims no marked page, so such a page waits until
`judge_text_loss` either removes the mark or holds the page back. It then also holds the pages that lose less,
since their loss most likely has the same cause.
"""

from collections.abc import Mapping

from sqlalchemy import Connection

from sitedex import rule_versions
from sitedex.config import BRAKE_MINIMUM
from sitedex.inputs.sites_file import UnlistedSite
from sitedex.reasons import Reason, Rejected
from sitedex.store.queries import Queries, records
from sitedex.store.state.approval import approval_of
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import progress

SQL = Queries(__file__)
MOST_LOST_SHARE = 1 / 3  # A page that loses more of its text has shrunk.


def mark_shrunken_pages(connection: Connection, text_bytes: Mapping[int, int]) -> None:
    """`text_bytes` has the size of each page's new main text."""
    progress.mark_shrunken(
        connection,
        page_ids=list(text_bytes),
        sizes=list(text_bytes.values()),
        share=MOST_LOST_SHARE,
        rules_version=rule_versions.extract_version(),
    )


def judge_text_loss(worker: Worker, connection: Connection) -> None:
    """While the crawl has more to fetch, a loss that is still small stays undecided, and its pages keep waiting."""
    run = worker.run
    if not (waiting := SQL.waiting(connection, site_id=run.site_id).all()):
        return
    approval = approval_of(connection, run)
    suspects = [page for page in waiting if not approval.covers(page.id)]
    released = [page.id for page in waiting if approval.covers(page.id)]
    earlier = SQL.held(connection, crawl_id=run.crawl_id).all()
    losses = [page.lost_bytes for page in (*suspects, *earlier) if page.has_shrunk]
    if suspects and _is_too_much(connection, run, losses):
        held = {page.id: f"{page.lost_share:.1%} of its text" for page in suspects}
        events = [Event.of_rejection(page_id, Rejected(Reason.TEXT_LOSS, lost)) for page_id, lost in held.items()]
        progress.record_uncleaned(connection, page_ids=list(held))
        worker.advance(connection, events, to=None)
    elif not worker.has_pages(connection, Stage.FETCH):
        released += [page.id for page in suspects]
    progress.unmark_shrunken(connection, page_ids=records(released))


def text_loss_of(connection: Connection, run: Run) -> str | None:
    """What the crawl has held back, as a sentence."""
    if not (held := SQL.held(connection, crawl_id=run.crawl_id).all()):
        return None
    share = sum(page.lost_bytes for page in held) / max(1, _site_bytes(connection, run))
    worst = max(held, key=lambda page: page.lost_bytes)
    loss = f"{len(held):,} documents would lose text, in all {share:.0%} of the whole site's"
    advice = (
        "" if isinstance(run.site, UnlistedSite) else f"; `sitedex preview --site {run.site.name}` shows what would go"
    )
    return f"{loss}, so they stay as they were, such as {worst.url}{advice}"


def _is_too_much(connection: Connection, run: Run, losses: list[int]) -> bool:
    return len(losses) > BRAKE_MINIMUM and sum(losses) > run.site.max_delete_share * _site_bytes(connection, run)


def _site_bytes(connection: Connection, run: Run) -> int:
    size: int = SQL.site_bytes(connection, site_id=run.site_id).scalar_one()
    return size
