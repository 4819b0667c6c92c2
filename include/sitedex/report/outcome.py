"""Where a run has left its crawl."""

from dataclasses import dataclass

from sitedex.status.summary import Summary, crawl_summary
from sitedex.store.runs import Run


@dataclass(frozen=True)
class Outcome:
    summary: Summary
    needs_another_run: bool


def outcome_of(run: Run) -> Outcome:
    summary = crawl_summary(run.engine, run.crawl_id)
    return Outcome(summary, needs_another_run=summary.is_open and not run.joined_another_kind)
