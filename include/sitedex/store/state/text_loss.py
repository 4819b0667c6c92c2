"""Holds back a change that takes much of the text out of many pages, as a wrong selector or a broken template does.

The clean stage marks each page that would lose text. The load stage claims no marked page, so such a page waits until
`judge_text_loss` either removes the mark or holds the page back. Only the pages that have shrunk can set off the brake.
It then also holds those that lose less, since their loss most likely has the same cause.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row

from sitedex import rule_versions
from sitedex.config import BRAKE_MINIMUM
from sitedex.inputs.sites_file import UnlistedSite
from sitedex.reasons import Reason, Rejected
from sitedex.store.queries import Queries, records
from sitedex.store.state.approval import approval_of
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import progress, redoing

SQL = Queries(__file__)
MOST_LOST_SHARE = 1 / 3  # A page that loses more of its text has shrunk.
MOST_SMALL_LOSSES_WAITING = 5_000  # Or a new template would leave the whole site for the last run to load.

Page = Row[Any]


def mark_losses(connection: Connection, run: Run, text_bytes: Mapping[int, int]) -> None:
    """`text_bytes` has the size of each page's new main text."""
    progress.mark_losses(
        connection,
        page_ids=list(text_bytes),
        sizes=list(text_bytes.values()),
        rules=rule_versions.clean_rules(run.site),
        rules_version=rule_versions.extract_version(),
    )


def restage_waiting_pages(worker: Worker) -> None:
    """A page may wait for several runs, and must not then be loaded as older settings cleaned it."""
    with worker.transaction() as connection:
        redoing.restage_outdated(
            connection, site_id=worker.run.site_id, rules=rule_versions.clean_rules(worker.run.site)
        )


def judge_text_loss(worker: Worker, connection: Connection) -> None:
    run = worker.run
    if not (waiting := SQL.waiting(connection, site_id=run.site_id).all()):
        return
    approval = approval_of(connection, run)
    accepted = [page for page in waiting if approval.covers(page.id)]
    suspects = [page for page in waiting if not approval.covers(page.id)]
    if suspects and _is_too_much(connection, run, [*suspects, *SQL.held(connection, crawl_id=run.crawl_id)]):
        events = [
            Event.of_rejection(page.id, Rejected(Reason.TEXT_LOSS, f"{_lost_share(page):.1%} of its text"))
            for page in suspects
        ]
        progress.record_uncleaned(connection, page_ids=[page.id for page in suspects])
        worker.advance(connection, events, to=None)
    else:
        accepted += _not_to_wait(worker, connection, suspects)
    progress.accept_losses(connection, page_ids=records([page.id for page in accepted]))


def _not_to_wait(worker: Worker, connection: Connection, pages: Sequence[Page]) -> Sequence[Page]:
    """While the crawl has more to fetch, its loss may still become too much."""
    if not worker.has_pages(connection, Stage.FETCH):
        return pages
    if worker.run.joined_another_kind:  # An `add` or a reindex ends with its own run.
        own = set(SQL.cleaned_by(connection, run_id=worker.run.id).scalars())
        return [page for page in pages if page.id in own]
    return [page for page in pages if _lost_share(page) <= MOST_LOST_SHARE][MOST_SMALL_LOSSES_WAITING:]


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


def _lost_share(page: Page) -> float:
    """Its document may have been removed or folded while it waited."""
    return page.lost_bytes / page.stored_bytes if page.stored_bytes else 0


def _is_too_much(connection: Connection, run: Run, pages: Sequence[Page]) -> bool:
    losses = [page.lost_bytes for page in pages if _lost_share(page) > MOST_LOST_SHARE]
    return len(losses) > BRAKE_MINIMUM and sum(losses) > run.site.max_delete_share * _site_bytes(connection, run)


def _site_bytes(connection: Connection, run: Run) -> int:
    size: int = SQL.site_bytes(connection, site_id=run.site_id).scalar_one()
    return size
