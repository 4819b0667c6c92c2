"""The state of a crawl and of a site, from what the index and Airflow know together."""

from dataclasses import dataclass
from functools import cached_property

from sitedex.orchestration.names import site_dag_id
from sitedex.orchestration.starting import Repeat
from sitedex.status.runs import RunRecord, latest_runs
from sitedex.status.sites import Health
from sitedex.status.summary import Summary
from sitedex.web.dags import DagInfo, DagRunInfo
from sitedex.web.viewer import Viewer


@dataclass(frozen=True)
class CrawlState:
    """Whether a crawl is still going, and what a user can do about one that has stopped or was held back."""

    viewer: Viewer
    summary: Summary

    @property
    def status(self) -> str:
        if self.has_stopped:
            return "stopped"
        if self.halted_dag:
            return "paused" if self.halted_dag.is_paused else "waiting"
        return self.summary.result

    @property
    def has_stopped(self) -> bool:
        return self.summary.is_open and not self._live_runs

    @property
    def halted_dag(self) -> DagInfo | None:
        """The DAG that would carry the crawl on, if it starts no task, and no other does."""
        dags = [self.viewer.dag(run.dag_id) for run in self._live_runs]
        return dags[0] if dags and all(dag.is_halted for dag in dags) else None

    @cached_property
    def dag_run(self) -> DagRunInfo | None:
        """The DAG run that last carried the crawl on."""
        return self.viewer.readable_dag_run(self._runs[0].dag_id, self._runs[0].dag_run_id)

    def repeat(self, *, allow_deletions: bool) -> Repeat:
        return Repeat.of_crawl(self.viewer.engine, self.summary, allow_deletions=allow_deletions)

    @cached_property
    def _runs(self) -> list[RunRecord]:
        return latest_runs(self.viewer.engine, self.summary.crawl_id)

    @cached_property
    def _live_runs(self) -> list[RunRecord]:
        return list(filter(self._carries_on, self._runs)) if self.summary.is_open else []

    def _carries_on(self, run: RunRecord) -> bool:
        """For a DAG run that this Airflow does not know, the workers' leases decide."""
        known = self.viewer.find_dag_run(run.dag_id, run.dag_run_id) if run.dag_id and run.dag_run_id else None
        return known.carries_on if known else run.is_worked_on


@dataclass(frozen=True)
class SiteState:
    """The index knows nothing of a run that opened no crawl, so the site's own DAG is asked too."""

    viewer: Viewer
    health: Health

    @cached_property
    def crawls(self) -> list[CrawlState]:
        return [CrawlState(self.viewer, crawl) for crawl in self.health.telling_crawls]

    @property
    def dag(self) -> DagInfo:
        return self.viewer.dag(site_dag_id(self.health.site))

    @property
    def mistake(self) -> str | None:
        """What keeps the site from being crawled. A run's refusal counts until a full crawl has begun after it."""
        refusal = self.dag.refusal
        starts = (crawl.started_at for crawl in self.health.crawls if crawl.kind == "crawl")
        if refusal and not self.dag.mistake and all(start < refusal.at for start in starts):
            return f"its last run could not crawl: {refusal.cause}"
        return self.dag.mistake
