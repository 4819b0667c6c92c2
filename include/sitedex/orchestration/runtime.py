"""What the tasks do. It is imported only when one runs, so that DAG files parse quickly."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import msgspec
from airflow.sdk import get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException
from msgspec.structs import replace
from sqlalchemy import Engine

from sitedex import pipeline
from sitedex.admin import maintenance
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.index.embedders.base import EmbeddingError
from sitedex.installation.privileges import check_privileges
from sitedex.job import Job, JobKind
from sitedex.orchestration import connections, preflight
from sitedex.orchestration.datasets import Datasets
from sitedex.orchestration.form_values import MAX_LINES
from sitedex.orchestration.names import CAUSE, REQUEST_ID
from sitedex.orchestration.starting import check_same_site, conf_of_stored_job, failure_with_advice
from sitedex.report.outcome import outcome_of
from sitedex.report.stage import report as report_stage
from sitedex.status.additions import add_results, sites_with_additions_to_recheck
from sitedex.status.summary import Summary
from sitedex.store.database import connect, disposing, first_line
from sitedex.store.state.lineage import Stage
from sitedex.store.state.publications import claim_unpublished_changes
from sitedex.store.state.runs import (
    Context,
    Run,
    Task,
    load_run,
    open_run,
    run_after_clearing,
    run_of_dag_run,
    store_job,
    take_job,
)
from sitedex.store.state.stemmers import sites_with_outdated_stems
from sitedex.store.upgrade import open_database

SettingsFor = Callable[[Job], Site]

log = logging.getLogger(__name__)


def discover(
    settings_for: SettingsFor, request_from_form: Callable[[Mapping[str, Any]], Job], takes_stored_requests: bool
) -> int:
    airflow = get_current_context()
    _check_machine_and_database()
    with _context(settings_for) as context:
        conf = airflow["dag_run"].conf or {}
        request_id = takes_stored_requests and conf.get(REQUEST_ID)
        stored = _stored_job(context, str(request_id)) if request_id else None
        job = stored or request_from_form(airflow["params"])
        if request_id and not stored and job.start_urls:  # A run that is triggered again has a used request.
            check_same_site(conf, job)
        _check_site(context, job)
        run = run_after_clearing(open_run(context, job))
        pipeline.STAGES[Stage.DISCOVER](run)
        return run.id


def work(settings_for: SettingsFor, stage: str, run_id: int) -> dict[str, int]:
    with _context(settings_for) as context:
        return pipeline.STAGES[Stage(stage)](load_run(context, run_id))


def embed(settings_for: SettingsFor, run_id: int) -> dict[str, int]:
    with _context(settings_for) as context:
        try:
            return pipeline.embed(load_run(context, run_id))
        except EmbeddingError as error:
            raise error if error.is_transient else AirflowFailException(str(error)) from None


def finish_crawl(settings_for: SettingsFor, run_id: int) -> None:
    with _context(settings_for) as context:
        _report(context, run_id, finishes_crawl=True)


def report(settings_for: SettingsFor, run_id: int) -> tuple[Summary, Datasets]:
    with _context(settings_for) as context:
        run, summary = _report(context, run_id, finishes_crawl=False)
        if run.job.additions:  # For a caller that has the REST API, and no database.
            outcomes = add_results(context.engine, summary.site, (addition.url for addition in run.job.additions))
            get_current_context()["ti"].xcom_push("outcomes", msgspec.to_builtins(outcomes[:MAX_LINES]))
        if summary.has_failed:
            summary = replace(summary, message=failure_with_advice(context.engine, summary))
        return summary, Datasets.of_run(run)


def next_run_conf(settings_for: SettingsFor, run_id: int) -> dict[str, Any]:
    with _context(settings_for) as context:
        run = load_run(context, run_id)
        is_attended = run.job.is_attended and not context.task.clear_number  # No command waits for a cleared run.
        if is_attended or not outcome_of(run).needs_another_run:
            raise AirflowSkipException("no further run is needed")
        job = replace(run.job.continuation(run.crawl_id), is_attended=False)
        return conf_of_stored_job(job, store_job(context.engine, job))


def claim_changes(crawl_id: int) -> bool:
    with _database() as engine:
        return claim_unpublished_changes(engine, crawl_id)


def trim(params: Mapping[str, Any]) -> dict[str, int]:
    retention = maintenance.Retention(
        lineage=timedelta(params["lineage_days"]),
        staging=timedelta(params["staging_days"]),
        requests=timedelta(params["request_days"]),
        changes=timedelta(params["change_days"]),
    )
    with _database() as engine:
        counts = maintenance.trim(engine, retention)
    log.info("trim: %s", ", ".join(f"{count:,} {kind}" for kind, count in counts.items()) or "nothing to do")
    return counts


def sites_to_recheck() -> list[str]:
    with _database() as engine:
        return sites_with_additions_to_recheck(engine)


def sites_to_reindex() -> list[str]:
    with _database() as engine, engine.connect() as connection:
        return sites_with_outdated_stems(connection)


def _report(context: Context, run_id: int, *, finishes_crawl: bool) -> tuple[Run, Summary]:
    """If a failed crawl's run was cleared without `discover`, its stages did nothing, so this runs them all."""
    run = run_after_clearing(load_run(context, run_id))
    crawls_again = run.id != run_id
    outcome = pipeline.run_directly(context, run.job) if crawls_again else report_stage(run)
    while outcome.needs_another_run and (finishes_crawl or crawls_again):
        outcome = pipeline.run_directly(context, run.job)
    return run, outcome.summary


def _stored_job(context: Context, request_id: str) -> Job | None:
    """A cleared task reads the copy stored with its run, because maintenance deletes used requests."""
    instance = get_current_context()["ti"]
    earlier = run_of_dag_run(context, instance.dag_id, instance.run_id)
    return earlier.job if earlier else take_job(context, request_id)


def _check_machine_and_database() -> None:
    """Runs before the schema is migrated, because a migration's own error would not say what to fix."""
    with _database(connect) as engine, engine.connect() as connection:
        preflight.check_libmagic()
        check_privileges(connection)


def _check_site(context: Context, job: Job) -> None:
    """Runs before the crawl is opened, so that a wrong setting does not leave a crawl half done."""
    site = context.settings_for(job)
    for path in site.on_failure:
        preflight.imported_callback(path)
    preflight.check_requirements(site)
    if job.kind is JobKind.REINDEX:
        return
    if site.web_conn_id:
        context.login_for(site.web_conn_id).headers()
    for bucket in site.buckets:
        context.filesystem_for(bucket.scheme, site.conn_id)


@contextmanager
def _context(settings_for: SettingsFor) -> Iterator[Context]:
    airflow = get_current_context()
    instance, clear_number = airflow["ti"], airflow["dag_run"].clear_number or 0
    task = Task(
        instance.dag_id, instance.run_id, instance.task_id, instance.map_index, instance.try_number, clear_number
    )
    with _database() as engine:
        yield Context(engine, settings_for, connections.login_for, task, connections.filesystem_for)


@contextmanager
def _database(engine_for: Callable[[str], Engine] = open_database) -> Iterator[Engine]:
    """Opens the database. Logs any error in one line, and turns off retries when a setting is wrong."""
    instance = get_current_context()["ti"]
    try:
        with disposing(engine_for(connections.database_url())) as engine:
            yield engine
    except UsageError as error:
        log.error("%s", error, extra={"is_usage_error": True})
        instance.xcom_push(CAUSE, str(error))
        raise AirflowFailException(str(error)) from None
    except AirflowSkipException:
        raise
    except Exception as error:
        log.error("%s failed on try %d: %s", instance.task_id, instance.try_number, first_line(error))
        raise
