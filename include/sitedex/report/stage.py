"""The report stage: ends the crawl once nothing is left to do, or tells that it needs another run."""

from collections import Counter

from sqlalchemy import Connection

from sitedex import rules
from sitedex.load.documents import settle_statistics
from sitedex.reasons import Effect, Reason, reasons_with
from sitedex.report.outcome import Outcome, outcome_of
from sitedex.report.verdict import Failure, brake, site_failure
from sitedex.request import Kind
from sitedex.store.lineage import Event, Stage
from sitedex.store.queries import Queries
from sitedex.store.runs import Run, is_open
from sitedex.store.workers import Worker, staged

SQL = Queries(__file__)
_DEFINITE = reasons_with(Effect.REMOVES)


def report(run: Run) -> Outcome:
    _settle(run)
    return outcome_of(run)


@staged(Stage.REPORT)
def _settle(worker: Worker) -> None:
    run = worker.run
    parameters = {"site_id": run.site_id, "crawl_id": run.crawl_id}
    with worker.transaction() as connection:
        if not is_open(connection, run):  # Another run of this crawl has just ended it.
            return
        SQL.retire_former_targets(connection, **parameters)
        again = SQL.requeue_for_duplicates(connection, site_id=run.site_id, definite=_DEFINITE)
        worker.record(connection, [Event(page.id, "queued", detail=page.why) for page in again])
        if not (run.is_a_guest or SQL.has_work(connection, site_id=run.site_id).scalar()):
            failure = _remove_or_hold(worker, connection)
            SQL.close(
                connection,
                crawl_id=run.crawl_id,
                reason=failure and failure.reason,
                message=failure.message if failure else _note_on_lost_bodies(run, connection),
            )
        worker.counts = Counter(SQL.count(connection, **parameters).one()._asdict())
    with run.engine.begin() as connection:
        settle_statistics(connection)


def _note_on_lost_bodies(run: Run, connection: Connection) -> str | None:
    if run.crawl_kind is not Kind.REINDEX:
        return None
    count = SQL.outdated(connection, site_id=run.site_id, rules=rules.extract_rules(run.site)).scalar_one()
    note = f"the new extraction rules need bodies that were not kept; the next crawl will fetch those {count:,} again"
    return note if count else None


def _remove_or_hold(worker: Worker, connection: Connection) -> Failure | None:
    run = worker.run
    crawl = SQL.approval(connection, crawl_id=run.crawl_id).one()
    # Approval also accepts that a "temporary" redirect is there to stay.
    reasons = [*_DEFINITE, Reason.TEMPORARY_REDIRECT.value] if crawl.deletions_allowed else _DEFINITE
    doomed = SQL.doomed(connection, site_id=run.site_id, crawl_id=run.crawl_id, reasons=reasons).all()
    failure = site_failure(connection, run)
    if not crawl.deletions_allowed:
        failure = failure or brake(run, len(doomed), crawl.documents_before)
    if failure is None:
        SQL.remove(connection, site_id=run.site_id, crawl_id=run.crawl_id, reasons=reasons)
    worker.record(connection, [Event(page.id, "held" if failure else "removed", page.reason) for page in doomed])
    return failure
