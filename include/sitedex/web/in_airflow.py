"""The app as Airflow's API server runs it: with Airflow's login, its permissions and its Connections."""

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.models.dag import DagModel
from airflow.utils.session import create_session
from sqlalchemy import select

from sitedex.orchestration.base_url import AIRFLOW_ROOT
from sitedex.orchestration.connections import database_url
from sitedex.web.app import build_app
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
    return Viewer.of(engine, dags, readable)


app = build_app(_viewer, AIRFLOW_ROOT)
