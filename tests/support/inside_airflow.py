"""What the DAG tests do inside Airflow's process. Each function returns plain values."""

import gc
import logging
import os
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from logging.handlers import BufferingHandler
from unittest.mock import patch

from sqlalchemy import select

from sitedex.local.airflow.metadata import prepare_metadata
from sitedex.sandbox.pool import reusing_children

_until_the_process_ends = ExitStack()


@dataclass
class DagRun:
    run_id: str
    state: str
    conf: dict
    tasks: dict  # From a name such as fetch[0] to its state and its number of tries.
    log: list
    xcoms: dict  # By task and key.
    asset_events: list  # Of each, the Asset's name and the extra.

    def states(self):
        return {state for state, _ in self.tasks.values()}


def start(environment):
    gc.set_threshold(50_000)
    os.environ.clear()
    os.environ.update(environment, AIRFLOW__LOGGING__LOGGING_LEVEL="WARNING")
    # Each test has a sites file of its own, and Airflow would keep the stored DAG of the test before for a while.
    os.environ["AIRFLOW__CORE__MIN_SERIALIZED_DAG_UPDATE_INTERVAL"] = "0"
    prepare_metadata()
    _until_the_process_ends.enter_context(reusing_children())  # Else each task would start its own parsers.


def call(environment, function, *arguments):
    with patch.dict(os.environ, environment):
        return function(*arguments)


def parse():
    """Describes each DAG as the scheduler gets it. Python's sockets and libpq's are both out of order meanwhile."""
    from airflow.dag_processing.dagbag import DagBag
    from airflow.serialization.serialized_objects import DagSerialization
    from sqlalchemy import Engine

    with (
        patch("socket.socket.connect", side_effect=OSError) as network,
        patch("socket.getaddrinfo", side_effect=OSError) as names,
        patch("psycopg.connect", side_effect=OSError) as database,
        patch.object(Engine, "raw_connection", side_effect=OSError) as pooled,
    ):
        bag = DagBag()
    assert not bag.import_errors, bag.import_errors
    assert not any(way.called for way in (network, names, database, pooled))
    return {
        name: _describe(dag, DagSerialization.from_dict(DagSerialization.to_dict(dag)))
        for name, dag in bag.dags.items()
    }


def _describe(dag, stored):
    options = "retries retry_delay retry_exponential_backoff execution_timeout pool queue is_mapped downstream_task_ids"
    return {
        "schedule": dag.schedule,
        "max_active_runs": stored.max_active_runs,
        "catchup": stored.catchup,
        "doc_md": stored.doc_md,
        "form": {name: dag.params.get_param(name).schema["type"] for name in dag.params},
        "tasks": {task.task_id: {name: getattr(task, name) for name in options.split()} for task in stored.tasks},
    }


def trigger(dag_id, conf=None):
    with _log() as log:
        run = _dag(dag_id).test(logical_date=datetime.now(UTC), run_conf=conf)
    return _told(dag_id, run.run_id, log)


def trigger_as_if_public(address, dag_id, conf):
    """The guard takes this one loopback address for a public one."""
    is_global = IPv4Address.is_global.fget
    with patch.object(IPv4Address, "is_global", property(lambda each: str(each) == address or is_global(each))):
        return trigger(dag_id, conf)


def trigger_from(folder, dag_id, conf=None):
    """A DAG of a user's own."""
    with patch("airflow.settings.DAGS_FOLDER", str(folder)):
        return trigger(dag_id, conf)


def clear(dag_id, run_id, *task_ids):
    """Clears these tasks, as the UI does, and runs what then is due."""
    from airflow.models.serialized_dag import SerializedDagModel

    assert SerializedDagModel.get_dag(dag_id).clear(task_ids=task_ids, run_id=run_id)
    return carry_out(dag_id, run_id)


def carry_out(dag_id, run_id):
    """Stands in for the scheduler, since `DAG.test` can only make a new run."""
    from airflow.models.serialized_dag import SerializedDagModel
    from airflow.sdk.definitions.dag import _run_task
    from airflow.utils.session import create_session

    dag = _dag(dag_id)
    with _log() as log, create_session(scoped=False) as session:
        [run] = _runs(session, dag_id=dag_id, run_id=run_id)
        run.dag, run.state = SerializedDagModel.get_dag(dag_id), "running"
        while run.state == "running":
            due, _ = run.update_state(session=session)
            for instance in due:
                instance.try_number += 1
                instance.state = "scheduled"
            session.commit()
            for instance in due:
                session.expunge(instance)
                _run_task(ti=instance, task=dag.get_task(instance.task_id))
            session.expire_all()
    return _told(dag_id, run_id, log)


def runs(dag_id):
    """Oldest first."""
    from airflow.utils.session import create_session

    with create_session(scoped=False) as session:
        return [_told(dag_id, run.run_id, []) for run in _runs(session, dag_id=dag_id)]


def database_settings():
    from psycopg.conninfo import conninfo_to_dict

    from sitedex.orchestration.connections import database_url

    return conninfo_to_dict(database_url())


def store_connection(conn_id, password):
    """As the UI does."""
    from airflow.models import Connection
    from airflow.utils.session import create_session

    with create_session(scoped=False) as session:
        session.add(Connection(conn_id, conn_type="http", password=password))


def credentials(conn_id):
    from sitedex.orchestration.connections import login_for

    return login_for(conn_id).headers()


def address(conn_id):
    from sitedex.orchestration.connections import login_for

    return login_for(conn_id).address


def request_from(form_name, request_name, conf):
    """What a form makes of these values, once Airflow has checked them and filled in the rest."""
    from airflow.sdk.definitions.param import ParamsDict

    from sitedex.orchestration import forms

    params = ParamsDict(getattr(forms, form_name)())
    params.update(conf)
    return getattr(forms, request_name)(params.validate())


def refusal_of(form_name, conf):
    """As the API server checks a form, once it has loaded the plugin."""
    from airflow.exceptions import ParamValidationError
    from airflow.sdk import DAG
    from airflow.serialization.serialized_objects import DagSerialization

    import sitedex.web.plugin  # noqa: F401
    from sitedex.orchestration import forms

    stored = DagSerialization.from_dict(DagSerialization.to_dict(DAG("form", params=getattr(forms, form_name)())))
    try:
        stored.params.deep_merge(conf).validate()
    except ParamValidationError as error:
        return str(error)
    return ""


def _dag(dag_id):
    from airflow.dag_processing.dagbag import DagBag

    with patch("sitedex.orchestration.task_options._FIRST_RETRY_DELAY", timedelta(0)):
        return DagBag().dags[dag_id]


def _runs(session, **conditions):
    from airflow import models

    return session.scalars(select(models.DagRun).filter_by(**conditions).order_by(models.DagRun.id)).all()


def _told(dag_id, run_id, log):
    from airflow.models.asset import AssetEvent
    from airflow.models.xcom import XComModel
    from airflow.utils.session import create_session

    with create_session(scoped=False) as session:
        [run] = _runs(session, dag_id=dag_id, run_id=run_id)
        tasks = {
            each.task_id + (f"[{each.map_index}]" if each.map_index >= 0 else ""): (each.state, each.try_number)
            for each in run.get_task_instances(session=session)
        }
        xcoms = session.scalars(select(XComModel).filter_by(dag_id=dag_id, run_id=run_id))
        events = session.scalars(select(AssetEvent).filter_by(source_dag_id=dag_id, source_run_id=run_id))
        return DagRun(
            run_id,
            run.state,
            dict(run.conf or {}),
            tasks,
            [record.getMessage() for record in log],
            {(xcom.task_id, xcom.key): xcom.value for xcom in xcoms},
            [(event.asset.name, event.extra) for event in events],
        )


@contextmanager
def _log():
    logger, handler = logging.getLogger("sitedex"), BufferingHandler(capacity=10_000)
    logger.setLevel(logging.INFO)
    with patch.object(logger, "handlers", [handler]):
        yield handler.buffer
