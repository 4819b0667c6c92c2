"""The app as Airflow's API server runs it: with Airflow's login, its permissions and its Connections."""

from dataclasses import replace

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.models.dag import DagModel
from airflow.models.dagrun import DagRun
from airflow.models.taskinstance import TaskInstance
from airflow.models.xcom import XComModel
from airflow.utils.session import create_session
from sqlalchemy import select

from sitedex.orchestration.base_url import AIRFLOW_ROOT
from sitedex.orchestration.connections import database_url, login_for
from sitedex.orchestration.names import CAUSE
from sitedex.web.app import build_app
from sitedex.web.dag_runs import ACTIVE_STATES, DagRunInfo
from sitedex.web.database import engine_for
from sitedex.web.viewer import Viewer, dags_of_sites


def _viewer(user: GetUserDep) -> Viewer:
    engine, manager = engine_for(database_url()), get_auth_manager()
    with create_session(scoped=False) as session:
        known = set(session.scalars(select(DagModel.dag_id)))
        readable = manager.get_authorized_dag_ids(user=user, session=session)
    dags = dags_of_sites(engine, known)
    # A site stays when its DAG is deleted. It is then shown to users who would be allowed to read that DAG.
    readable |= manager.filter_authorized_dag_ids(dag_ids=set(dags.values()) - known, user=user)
    return replace(Viewer.of(engine, dags, readable, _find_dag_run), login_for=login_for)


def _find_dag_run(dag_id: str, run_id: str) -> DagRunInfo | None:
    ids = {"dag_id": dag_id, "run_id": run_id}
    with create_session(scoped=False) as session:
        run = session.execute(select(DagRun.id, DagRun.state).filter_by(**ids)).one_or_none()
        if run is None:
            return None
        successors = (
            select(DagRun.id).filter_by(dag_id=dag_id).where(DagRun.id > run.id, DagRun.state.in_(ACTIVE_STATES))
        )
        failed = select(TaskInstance.task_id).filter_by(**ids, state="failed").order_by(TaskInstance.end_date)
        task_id = session.scalar(failed.limit(1))
        cause = session.scalar(select(XComModel.value).filter_by(**ids, task_id=task_id, key=CAUSE).limit(1))
        return DagRunInfo(dag_id, run_id, run.state, bool(session.scalar(successors.limit(1))), task_id, cause)


app = build_app(_viewer, AIRFLOW_ROOT)
