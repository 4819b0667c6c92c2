"""Whether a crawl is still going, and what a user can do about one that has stopped or was held back."""

from dataclasses import dataclass
from functools import cached_property

from sitedex.orchestration.starting import Repeat
from sitedex.status.runs import RunRecord, latest_runs
from sitedex.status.summary import Summary
from sitedex.web.dag_runs import DagRunInfo
from sitedex.web.viewer import Viewer


@dataclass(frozen=True)
class CrawlState:
    viewer: Viewer
    summary: Summary

    @property
    def status(self) -> str:
        return "stopped" if self.has_stopped else self.summary.status

    @cached_property
    def has_stopped(self) -> bool:
        return self.summary.is_open and not any(map(self._carries_on, self._runs))

    @cached_property
    def dag_run(self) -> DagRunInfo | None:
        """The DAG run that last worked on the crawl."""
        return self.viewer.readable_dag_run(self._runs[0].dag_id, self._runs[0].dag_run_id)

    def repeat(self, *, allow_deletions: bool) -> Repeat:
        return Repeat.of_crawl(self.viewer.engine, self.summary, allow_deletions=allow_deletions)

    @cached_property
    def _runs(self) -> list[RunRecord]:
        return latest_runs(self.viewer.engine, self.summary.crawl_id)

    def _carries_on(self, run: RunRecord) -> bool:
        """For a DAG run that this Airflow does not know, the workers' leases decide."""
        known = self.viewer.find_dag_run(run.dag_id, run.dag_run_id) if run.dag_id and run.dag_run_id else None
        return known.carries_on if known else run.is_worked_on
