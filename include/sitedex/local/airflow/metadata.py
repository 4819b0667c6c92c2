"""Creates or upgrades the local Airflow's own tables. Call it in a process that has `airflow_environment`."""

import fcntl
import logging
from importlib.metadata import version

from sqlalchemy import inspect

from sitedex.local.airflow.home import migrated_version_file

log = logging.getLogger(__name__)


def prepare_metadata() -> None:
    from airflow import settings

    installed = version("apache-airflow")
    with migrated_version_file().open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if file.read() == installed and inspect(settings.get_engine()).has_table("dag_run"):
            return
        from airflow.utils.db import upgradedb

        log.warning("Setting up the local Airflow; this happens once.")
        upgradedb()
        file.truncate(0)
        file.write(installed)


if __name__ == "__main__":
    from airflow.configuration import write_default_airflow_configuration_if_needed

    # airflow.cfg holds keys that all services share, so it is written before any of them starts.
    write_default_airflow_configuration_if_needed()
    prepare_metadata()
