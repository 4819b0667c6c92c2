"""Where a run has left its crawl."""

from dataclasses import dataclass

from msgspec.structs import replace

from sitedex.job import JobKind
from sitedex.report.verdict import reindex_failure
from sitedex.status.summary import Summary, crawl_summary
from sitedex.store.state.runs import Run


@dataclass(frozen=True)
class Outcome:
    summary: Summary
    needs_another_run: bool


def outcome_of(run: Run) -> Outcome:
    summary = crawl_summary(run.engine, run.crawl_id)
    if run.joined_another_kind and run.job.kind is JobKind.REINDEX:
        summary = _with_reindex_verdict(summary, run)
    return Outcome(summary, needs_another_run=summary.is_open and not run.joined_another_kind)


def _with_reindex_verdict(summary: Summary, run: Run) -> Summary:
    """A reindex can fail by itself, while the crawl that it joined stays open."""
    with run.engine.connect() as connection:
        failure = reindex_failure(connection, run)
    if failure is None:
        return summary
    return replace(summary, kind=run.job.kind.value, status="failed", reason=failure.reason, message=failure.message)
