"""Airflow Connections, for commands that run no DAG. Only Airflow can read one, so it is loaded on demand."""

import os

from sitedex.local.airflow_home import airflow_folder, metadata_setting, migration_note
from sitedex.logins import Login


def choose_airflow(*, is_the_users_own: bool) -> None:
    """Whose Connections are read. It must be said before Airflow is imported."""
    os.environ["AIRFLOW__LOGGING__LOGGING_LEVEL"] = "CRITICAL"
    if not is_the_users_own:
        home = os.environ.setdefault("AIRFLOW_HOME", str(airflow_folder()))
        if home != str(airflow_folder()) or not migration_note().exists():
            return
        os.environ |= metadata_setting()
    os.environ["_AIRFLOW_PROCESS_CONTEXT"] = "server"  # Else it leaves out the Connections in its own database.


def login_for(conn_id: str) -> Login:
    from sitedex.orchestration import connections

    return connections.login_for(conn_id)


def airflows_database_url() -> str:
    from sitedex.orchestration import connections

    return connections.database_url()
