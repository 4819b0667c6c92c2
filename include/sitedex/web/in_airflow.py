"""The app as Airflow's API server runs it: with Airflow's login, its permissions and its Connections."""

from dataclasses import replace

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.models.dag import DagModel
from airflow.models.dagrun import DagRun
from airflow.models.errors import ParseImportError
from airflow.models.pool import Pool
from airflow.models.taskinstance import TaskInstance
from airflow.models.xcom import XComModel
from airflow.utils.session import create_session
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from sitedex.orchestration.base_url import AIRFLOW_ROOT
from sitedex.orchestration.connections import database_url, login_for
from sitedex.orchestration.names import CANNOT_CRAWL, CAUSE, SITE_PREFIX
from sitedex.web.app import build_app
from sitedex.web.dags import ACTIVE_STATES, DagInfo, DagRunInfo, Refusal
from sitedex.web.database import engine_for
from sitedex.web.viewer import Viewer, dags_of_sites


def _viewer(user: GetUserDep) -> Viewer:
    engine, manager = engine_for(database_url()), get_auth_manager()
    with create_session(scoped=False) as session:
        known = set(session.scalars(select(DagModel.dag_id)))
        readable = manager.get_authorized_dag_ids(user=user, session=session)
        dags = _dags(session)
    site_dags = dags_of_sites(engine, known)
    # A site stays when its DAG is deleted. It is then shown to users who would be allowed to read that DAG.
    readable |= manager.filter_authorized_dag_ids(dag_ids=set(site_dags.values()) - known, user=user)
    return replace(Viewer.of(engine, site_dags, readable, _find_dag_run, dags), login_for=login_for)


def _dags(session: Session) -> list[DagInfo]:
    """A DAG goes stale when it is deleted, and also while its file has an import error."""
    has_error = (
        select(ParseImportError)
        .filter_by(bundle_name=DagModel.bundle_name, filename=DagModel.relative_fileloc)
        .exists()
    )
    rows = session.execute(
        select(DagModel.dag_id, DagModel.is_paused, has_error, DagModel.description).where(
            ~DagModel.is_stale | has_error
        )
    )
    pools, refusals = _missing_pools(session), _latest_refusals(session)
    return [
        DagInfo(dag_id, is_paused, is_broken, _mistake_in(description or ""), pools.get(dag_id), refusals.get(dag_id))
        for dag_id, is_paused, is_broken, description in rows
    ]


def _mistake_in(description: str) -> str | None:
    return description.removeprefix(CANNOT_CRAWL) if description.startswith(CANNOT_CRAWL) else None


def _missing_pools(session: Session) -> dict[str, str]:
    waiting = select(TaskInstance.dag_id, TaskInstance.pool).filter_by(state="scheduled")
    return dict(session.execute(waiting.where(TaskInstance.pool.not_in(select(Pool.pool)))).tuples().all())


def _latest_refusals(session: Session) -> dict[str, Refusal]:
    latest = select(func.max(DagRun.id)).where(DagRun.dag_id.startswith(SITE_PREFIX)).group_by(DagRun.dag_id)
    causes = (
        select(XComModel.dag_id, XComModel.value, XComModel.timestamp)
        .join(DagRun, DagRun.id == XComModel.dag_run_id)
        .where(DagRun.id.in_(latest), DagRun.state == "failed", XComModel.key == CAUSE)
    )
    return {dag_id: Refusal(cause, at) for dag_id, cause, at in session.execute(causes)}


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
