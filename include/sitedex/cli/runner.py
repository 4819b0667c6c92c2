"""Runs jobs until their crawls end, through their DAGs or directly."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import typer
from msgspec.structs import replace
from sqlalchemy import Engine

from sitedex.cli.connections import local_filesystem_for, local_login_for
from sitedex.cli.console import messages, results, set_verbosity
from sitedex.cli.database import database_url, prepare_for_embeddings
from sitedex.cli.failures import FAILED, RunFailed, exit_status_after
from sitedex.cli.views.progress import showing_progress
from sitedex.cli.views.summary import show_summary
from sitedex.errors import UsageError
from sitedex.inputs.sites_file import SitesFile, locate_sites_file, read_sites_file
from sitedex.job import Job
from sitedex.local.airflow.dag_messages import RunRequest
from sitedex.local.airflow.dag_runner import DagRunner
from sitedex.local.airflow.dag_trigger import DagTrigger
from sitedex.local.airflow.home import airflow_environment
from sitedex.local.airflow.lock import lock_for_command, running_server
from sitedex.orchestration.names import REQUEST_ID, dag_id_for
from sitedex.orchestration.preflight import check_requirements
from sitedex.orchestration.starting import conf_of_stored_job
from sitedex.report.outcome import Outcome, outcome_of
from sitedex.sandbox.pool import reusing_children
from sitedex.status.summary import Summary
from sitedex.store.state.runs import Context, run_of_dag_run, store_job
from sitedex.store.state.workers import release_workers
from sitedex.store.upgrade import open_database

log = logging.getLogger(__name__)


@dataclass
class Runner:
    """A context manager. Nothing is started before the first job, so wrong settings are reported at once."""

    config: Path | None
    direct: bool
    verbose: int
    quiet: bool

    def __post_init__(self) -> None:
        set_verbosity(self.verbose, quiet=self.quiet)
        self.config = self.config or locate_sites_file() or _served_sites_file()
        self.sites_file: SitesFile = read_sites_file(self.config)
        self._statuses = [0]
        self._resources = ExitStack()
        self._unfinished: RunRequest | None = None

    def __enter__(self) -> Self:
        self._resources.enter_context(reusing_children())
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        self._resources.close()
        if isinstance(error, KeyboardInterrupt):
            messages.print("Stopped. Nothing is lost: the same command goes on from here.")

    @cached_property
    def context(self) -> Context:
        engine = open_database(database_url())
        return Context(
            engine, lambda job: job.settings(self.sites_file), local_login_for, filesystem_for=local_filesystem_for
        )

    def every_site(self) -> list[str]:
        """The names of the file's sites. One with a mistake is reported and left out, and the command will fail."""
        self._statuses += [exit_status_after(UsageError(mistake)) for mistake in self.sites_file.mistakes]
        return list(self.sites_file.sites)

    def finish_all(
        self, jobs: Sequence[Job], show_more: Callable[[Engine, Job], None] | None = None, last_line: str | None = None
    ) -> None:
        """One job's failure does not stop the others. Exits with the worst status among them."""
        statuses = self._statuses
        sites = [job.settings(self.sites_file) for job in jobs]
        engine = self.context.engine
        prepare_for_embeddings(sites)
        for job in jobs:
            try:
                summary = self.finish(job)
            except (UsageError, RunFailed) as error:
                statuses.append(exit_status_after(error))
            else:
                if show_more and not self.quiet:
                    show_more(engine, job)
                show_summary(engine, summary, quiet=self.quiet)
                statuses.append(FAILED if summary.has_failed else 0)
        if last_line and not (self.quiet or max(statuses)):
            results.print(last_line)
        raise typer.Exit(max(statuses))

    def finish(self, job: Job) -> Summary:
        """Starts one run after another until the crawl has ended."""
        job = replace(job, is_attended=True, sites_file=str(self.config.absolute()) if self.config else None)
        run_once = self._run_directly if self.direct or not self._dags else self._run_dag
        with nullcontext() if self.quiet or self.verbose > 1 else showing_progress(self.context.engine, job.site):
            while (outcome := run_once(job)).needs_another_run:
                job = job.continuation(outcome.summary.crawl_id)
        return outcome.summary

    def _run_directly(self, job: Job) -> Outcome:
        from sitedex.pipeline import run_directly

        check_requirements(job.settings(self.sites_file))
        return run_directly(self.context, job)

    def _run_dag(self, job: Job) -> Outcome:
        assert self._dags
        run_request = RunRequest(dag_id_for(job), conf_of_stored_job(job, store_job(self.context.engine, job)))
        self._unfinished = run_request
        finished = self._dags.run(run_request)
        self._unfinished = None
        run = finished and run_of_dag_run(self.context, run_request.dag_id, finished.dag_run_id)
        outcome = run and outcome_of(run)
        if finished and outcome and (finished.succeeded or outcome.summary.has_failed):
            return outcome
        raise RunFailed(f"the DAG {run_request.dag_id} failed; Airflow's log is in {self._dags.log_place}")

    def _release_leases(self) -> None:
        if self._unfinished:
            release_workers(self.context.engine, self._unfinished.conf[REQUEST_ID])

    @cached_property
    def _dags(self) -> DagRunner | DagTrigger | None:
        url = database_url()
        environment = airflow_environment(url, self.config)
        server = self._resources.enter_context(lock_for_command())
        if server is None:
            self._resources.callback(self._release_leases)  # Runs after the DAG process has ended.
            return self._resources.enter_context(DagRunner(environment, shows_airflow_log=self.verbose > 1))
        if server.serves(self.config, url):
            return DagTrigger(server.address)
        log.warning("`sitedex up` is running with another sites file or database, so this goes on without Airflow.")
        return None


def _served_sites_file() -> Path | None:
    server = running_server()
    return Path(server.sites_file) if server and server.sites_file else None
