"""What the tasks do when they run. DAG files import this only then, so that parsing them stays quick."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from airflow.sdk import get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from sitedex import pipeline
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.orchestration import connections
from sitedex.orchestration.forms import MAX_URLS_IN_A_FORM
from sitedex.orchestration.names import REQUEST_ID
from sitedex.report.additions import fates
from sitedex.report.outcome import outcome_of
from sitedex.report.stage import report as report_stage
from sitedex.request import Request
from sitedex.store.database import first_line
from sitedex.store.lineage import Stage
from sitedex.store.runs import Context, Task, load_run, open_run, store_request, take_request
from sitedex.store.schema import open_database

SettingsFor = Callable[[Request], Site]

log = logging.getLogger(__name__)


def discover(settings_for: SettingsFor, request_from_form: Callable[[Mapping[str, Any]], Request]) -> int:
    airflow = get_current_context()
    with _context(settings_for) as context:
        request_id = (airflow["dag_run"].conf or {}).get(REQUEST_ID)
        request = take_request(context, str(request_id)) if request_id else request_from_form(airflow["params"])
        run = open_run(context, request)
        pipeline.STAGES[Stage.DISCOVER](run)
        return run.id


def work(settings_for: SettingsFor, stage: str, run_id: int) -> dict[str, int]:
    with _context(settings_for) as context:
        return pipeline.STAGES[Stage(stage)](load_run(context, run_id))


def report(settings_for: SettingsFor, run_id: int) -> dict[str, Any]:
    with _context(settings_for) as context:
        run = load_run(context, run_id)
        summary = report_stage(run).summary
        if run.request.additions:  # For a caller that has the REST API, and no database.
            outcomes = fates(context.engine, summary.site, (addition.url for addition in run.request.additions))
            get_current_context()["ti"].xcom_push("outcomes", msgspec.to_builtins(outcomes[:MAX_URLS_IN_A_FORM]))
    if summary.has_failed:
        raise AirflowFailException(f"{summary.site}: {summary.message}")
    return {"site": summary.site, "crawl_id": summary.crawl_id, "status": summary.status, **summary.counts}


def next_run_conf(settings_for: SettingsFor, run_id: int) -> dict[str, str]:
    with _context(settings_for) as context:
        run = load_run(context, run_id)
        if run.request.is_attended or not outcome_of(run).needs_another_run:
            raise AirflowSkipException("no further run is needed")
        return {REQUEST_ID: str(store_request(context.engine, run.request.continuation(run.crawl_id)))}


@contextmanager
def _context(settings_for: SettingsFor) -> Iterator[Context]:
    instance = get_current_context()["ti"]
    task = Task(instance.dag_id, instance.run_id, instance.task_id, instance.map_index, instance.try_number)
    try:
        engine = open_database(connections.database_url())
        try:
            yield Context(engine, settings_for, connections.login_for, task)
        finally:
            engine.dispose()
    except UsageError as error:
        log.error("%s", error, extra={"is_usage_error": True})
        raise AirflowFailException(str(error)) from None
    except AirflowSkipException:
        raise
    except Exception as error:
        log.error("%s failed on try %d: %s", task.task_id, task.try_number, first_line(error))
        raise
