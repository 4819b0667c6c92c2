"""The report stage: ends the crawl once nothing is left to do, or tells that it needs another run."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Connection, Row

from sitedex import rule_versions
from sitedex.discover.outside import note_on_what_lies_outside
from sitedex.index.link_words import take_back_link_words
from sitedex.index.writer import settle_statistics
from sitedex.job import JobKind
from sitedex.reasons import REFUSALS, Effect, Reason, Status, reasons_with
from sitedex.report.checks import run_checks
from sitedex.report.families import update_families
from sitedex.report.lists import update_lists
from sitedex.report.measure import measure
from sitedex.report.outcome import Outcome, outcome_of
from sitedex.report.topics import replace_results
from sitedex.report.verdict import (
    Failure,
    brake,
    checks_failure,
    embedding_failure,
    noindex_failure,
    reindex_failure,
    site_failure,
)
from sitedex.status.summary import current_counts
from sitedex.store.queries import Queries, records
from sitedex.store.state.approval import approval_of
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.mass_change import REFUSED_RULES
from sitedex.store.state.runs import Run, is_open
from sitedex.store.state.workers import Worker, staged
from sitedex.store.transitions import folding, redoing, removal

SQL = Queries(__file__)
_DEFINITE = reasons_with(Effect.REMOVES)
_SLIGHT_SHARE = 0.01  # Of the site's documents.

Page = Row[Any]


def report(run: Run) -> Outcome:
    _settle(run)
    return outcome_of(run)


@staged(Stage.REPORT)
def _settle(worker: Worker) -> None:
    run = worker.run
    parameters = {"site_id": run.site_id, "crawl_id": run.crawl_id}
    has_checks = bool(run.site.checks) and run.crawl_kind in (JobKind.CRAWL, JobKind.REINDEX)
    is_done, is_slight, failure = False, False, None
    with worker.transaction(changes_documents=True) as connection:
        if not is_open(connection, run):  # Another run of this crawl has just ended it.
            return
        removal.retire_redirect_targets(connection, **parameters)
        _requeue_copies(worker, connection)
        if run.joined_another_kind and run.job.kind is JobKind.REINDEX:
            _check_reindex(connection, run)
        elif run.joined_another_kind:
            _remove_approved_additions(worker, connection)
        elif not SQL.has_work(connection, site_id=run.site_id).scalar():
            failure, has_removed = _remove_or_hold(worker, connection)
            # If a removed page had duplicates, one more run indexes them instead.
            is_done = bool(failure) or not (has_removed and _requeue_copies(worker, connection))
        if is_done:
            is_slight = _is_slight(connection, run)
            failure = _finish_the_index(worker, connection, failure, is_slight=is_slight)
        if is_done and not has_checks:
            _close(connection, run, failure)
        take_back_link_words(connection, removal.note_kept_out(connection, **parameters).scalars().all())
        counts = asdict(current_counts(connection, run.site_id, run.crawl_id, is_slight=is_slight))
        SQL.store_counts(connection, crawl_id=run.crawl_id, **counts)
        worker.counts = Counter(counts)
    with run.engine.begin() as connection:
        settle_statistics(connection)
    if is_done and has_checks:
        _check_and_close(worker, failure)
    if is_done and not is_slight:
        measure(run)


def _is_slight(connection: Connection, run: Run) -> bool:
    """Whether the crawl has only added a few URLs to a large site. It then skips the steps that read every document."""
    is_an_add = run.crawl_kind is JobKind.ADD
    return is_an_add and bool(SQL.is_slight(connection, crawl_id=run.crawl_id, share=_SLIGHT_SHARE).scalar())


def _finish_the_index(
    worker: Worker, connection: Connection, failure: Failure | None, *, is_slight: bool
) -> Failure | None:
    run = worker.run
    failure = failure or noindex_failure(connection, run) or embedding_failure(connection, run)
    _remove(worker, connection, replace_results(connection, run, has_succeeded=not failure))
    update_lists(connection, run.site_id)
    if not is_slight:
        update_families(connection, run.site_id)
    return failure


def _check_and_close(worker: Worker, failure: Failure | None) -> None:
    """The checks see what apps see, so the removals are committed first. A search may be slow, so it holds no lock."""
    run = worker.run
    results = run_checks(run.engine, run.site, run.login_for)
    with worker.transaction() as connection:
        # Another run may have ended the crawl meanwhile, or given it more to do.
        if is_open(connection, run) and not SQL.has_work(connection, site_id=run.site_id).scalar():
            SQL.store_checks(connection, crawl_id=run.crawl_id, results=records(results))
            _close(connection, run, failure or checks_failure(results))


def _close(connection: Connection, run: Run, failure: Failure | None) -> None:
    SQL.close(
        connection,
        crawl_id=run.crawl_id,
        reason=failure and failure.reason,
        message=failure.message if failure else _note(run, connection),
    )


def _note(run: Run, connection: Connection) -> str | None:
    if run.crawl_kind is JobKind.CRAWL:
        return note_on_what_lies_outside(connection, run)
    return _note_on_lost_bodies(run, connection)


def _requeue_copies(worker: Worker, connection: Connection) -> bool:
    again = folding.requeue_for_comparison(connection, site_id=worker.run.site_id, definite=_DEFINITE).all()
    worker.record(connection, [Event(page.id, "queued", detail=page.why) for page in again])
    return bool(again)


def _note_on_lost_bodies(run: Run, connection: Connection) -> str | None:
    if run.crawl_kind is not JobKind.REINDEX:
        return None
    count = SQL.outdated(
        connection, site_id=run.site_id, rules=rule_versions.current_extract_rules(run.site)
    ).scalar_one()
    note = f"the new extraction rules need bodies that were not kept; the next crawl will fetch those {count:,} again"
    return note if count else None


def _remove_or_hold(worker: Worker, connection: Connection) -> tuple[Failure | None, bool]:
    """Returns the crawl's failure, and whether any page was removed."""
    run = worker.run
    is_reindex = run.crawl_kind is JobKind.REINDEX
    failure = _check_reindex(connection, run) if is_reindex else site_failure(connection, run)
    approved, others = _pages_to_remove(connection, run, is_healthy=not failure)
    if failure:
        removed, held = [], approved + others
    elif failure := brake(connection, run, sum(page.has_document for page in others)):
        removed, held = approved, others
    else:
        removed, held = approved + others, []
    _remove(worker, connection, removed)
    worker.record(connection, [Event(page.id, "held", page.reason) for page in held if page.has_document])
    return failure, bool(removed)


def _check_reindex(connection: Connection, run: Run) -> Failure | None:
    if failure := reindex_failure(connection, run):
        # Otherwise the same command, run again, would find nothing to do and succeed.
        redoing.refuse_rules(connection, page_ids=records(failure.pages_to_read_again), refused_rules=REFUSED_RULES)
    return failure


def _remove_approved_additions(worker: Worker, connection: Connection) -> None:
    """Applies an approved `add`'s removals now, because the run that ends the crawl will not have the approval."""
    run = worker.run
    if run.job.kind is JobKind.ADD and run.job.allow_deletions and not site_failure(connection, run):
        approved, _ = _pages_to_remove(connection, run, is_healthy=True)
        _remove(worker, connection, approved)


def _pages_to_remove(connection: Connection, run: Run, *, is_healthy: bool) -> tuple[list[Page], list[Page]]:
    """The pages to remove: those that the approval covers, and the others."""
    parameters = {"site_id": run.site_id, "crawl_id": run.crawl_id}
    removal.note_refusals(connection, **parameters, refusals=[each.value for each in REFUSALS], is_healthy=is_healthy)
    # Approval accepts at once that a "temporary" redirect is there to stay.
    reasons = [*_DEFINITE, Reason.TEMPORARY_REDIRECT.value]
    pages = SQL.pages_to_remove(connection, **parameters, reasons=reasons).all()
    approval = approval_of(connection, run)
    others = [page for page in pages if not approval.covers(page.id) and not page.needs_approval]
    return [page for page in pages if approval.covers(page.id)], others


def _remove(worker: Worker, connection: Connection, pages: Sequence[Page]) -> None:
    if not pages:
        return
    # The site still publishes a duplicate's text, so its links keep their words.
    take_back_link_words(connection, [page.id for page in pages if Reason(page.reason).status is not Status.DUPLICATE])
    removal.remove(connection, page_ids=records([page.id for page in pages]))
    worker.record(connection, [Event(page.id, "removed", page.reason) for page in pages if page.has_document])
