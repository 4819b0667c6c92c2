"""Airflow Connections, for commands that run no DAG. Only Airflow can read one, so it is loaded on demand."""

import os
from typing import Any

from sitedex.inputs import environment
from sitedex.inputs.logins import Login
from sitedex.local.airflow.home import airflow_folder, metadata_setting, migrated_version_file
from sitedex.local.postgres.cluster import PrivateCluster


def choose_airflow(*, is_the_users_own: bool) -> None:
    """Chooses the Airflow whose Connections are read. Call it before Airflow is imported."""
    os.environ["AIRFLOW__LOGGING__LOGGING_LEVEL"] = "CRITICAL"
    if not is_the_users_own:
        os.environ.setdefault("AIRFLOW_HOME", str(airflow_folder()))
    if cluster := _cluster_of_the_local_airflow():
        os.environ |= metadata_setting(cluster)
    if cluster or is_the_users_own:
        os.environ["_AIRFLOW_PROCESS_CONTEXT"] = "server"  # Else it leaves out the Connections in its own database.


def login_for(conn_id: str) -> Login:
    from sitedex.orchestration import connections

    _start_database_that_holds(conn_id)
    return connections.login_for(conn_id)


def filesystem_for(scheme: str, conn_id: str | None) -> Any:
    from sitedex.orchestration import connections

    if conn_id:
        _start_database_that_holds(conn_id)
    return connections.filesystem_for(scheme, conn_id)


def local_login_for(conn_id: str) -> Login:
    choose_airflow(is_the_users_own=False)
    return login_for(conn_id)


def local_filesystem_for(scheme: str, conn_id: str | None) -> Any:
    choose_airflow(is_the_users_own=False)
    return filesystem_for(scheme, conn_id)


def airflows_database_url() -> str:
    from sitedex.orchestration import connections

    return connections.database_url()


def _start_database_that_holds(conn_id: str) -> None:
    if f"AIRFLOW_CONN_{conn_id.upper()}" not in os.environ and (cluster := _cluster_of_the_local_airflow()):
        cluster.start()


def _cluster_of_the_local_airflow() -> PrivateCluster | None:
    """None if another Airflow is chosen, or the local one has never run."""
    is_in_use = os.environ.get("AIRFLOW_HOME") == str(airflow_folder()) and migrated_version_file().exists()
    return PrivateCluster(environment.home()) if is_in_use else None
