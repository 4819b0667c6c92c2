"""Creates or upgrades the local Airflow's own tables. Call it in a process that has `airflow_environment`."""

import fcntl
import logging
from importlib.metadata import version

from sqlalchemy import inspect

from sitedex.local.airflow_home import airflow_folder

log = logging.getLogger(__name__)


def prepare_metadata() -> None:
    from airflow import settings

    installed = version("apache-airflow")
    with (airflow_folder() / "migrated-for-version").open("a+") as note:
        fcntl.flock(note, fcntl.LOCK_EX)
        note.seek(0)
        if note.read() == installed and inspect(settings.get_engine()).has_table("dag_run"):
            return
        from airflow.utils.db import upgradedb

        log.warning("Setting up the local Airflow; this happens once.")
        upgradedb()
        note.truncate(0)
        note.write(installed)
