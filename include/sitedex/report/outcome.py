"""Where a run has left its crawl."""

from dataclasses import dataclass

from sitedex.report.summary import Summary, crawl_summary
from sitedex.request import Kind
from sitedex.store.runs import Run


@dataclass(frozen=True)
class Outcome:
    summary: Summary
    needs_another_run: bool


def outcome_of(run: Run) -> Outcome:
    summary = crawl_summary(run.engine, run.crawl_id)
    # A reindex that joined somebody's open crawl leaves that crawl's fetching to it.
    is_a_guest = run.request.kind is Kind.REINDEX and summary.kind != Kind.REINDEX
    return Outcome(summary, needs_another_run=summary.is_open and not is_a_guest)
