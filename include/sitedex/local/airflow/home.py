"""The settings of the local Airflow, which lives in SITEDEX_HOME and keeps its metadata in the private cluster."""

import os
from pathlib import Path

import sitedex
from sitedex.inputs import environment
from sitedex.local.postgres.cluster import PrivateCluster


class AirflowStopped(Exception):
    """A service of `sitedex up` has stopped unexpectedly."""


def airflow_folder() -> Path:
    return environment.home() / "airflow"


def dags_folder() -> Path:
    """Inside the package when it came from a wheel, and at the top of the checkout otherwise."""
    package = Path(sitedex.__file__).parent
    return package / "dags" if (package / "dags").is_dir() else package.parents[1] / "dags"


def migrated_version_file() -> Path:
    """Holds the version of Airflow for which its tables were made."""
    return airflow_folder() / "migrated-for-version"


def metadata_setting(cluster: PrivateCluster) -> dict[str, str]:
    return {"AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": cluster.url("airflow").replace("://", "+psycopg://", 1)}


def airflow_environment(database_url: str, sites_file: Path | None) -> dict[str, str]:
    """Leaves out the settings of another Airflow on this machine, but keeps its Connections and Variables."""
    cluster = PrivateCluster(environment.home())
    cluster.start()
    airflow_folder().mkdir(mode=0o700, exist_ok=True)
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("AIRFLOW__", "AIRFLOW_CONFIG"))
    }
    return inherited | {
        "AIRFLOW_HOME": str(airflow_folder()),
        **metadata_setting(cluster),
        "AIRFLOW__CORE__DAGS_FOLDER": str(dags_folder()),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "false",
        environment.HOME: str(environment.home()),
        environment.DATABASE_URL: database_url,
        environment.CONFIG: str(sites_file.absolute()) if sites_file else os.devnull,
    }
