"""Creates or upgrades the local Airflow's own tables. Call it in a process that has `airflow_environment`."""

import fcntl
import logging
from importlib.metadata import version

from sqlalchemy import inspect

from sitedex.local.airflow.home import migration_note

log = logging.getLogger(__name__)


def prepare_metadata() -> None:
    from airflow import settings

    installed = version("apache-airflow")
    with migration_note().open("a+") as note:
        fcntl.flock(note, fcntl.LOCK_EX)
        note.seek(0)
        if note.read() == installed and inspect(settings.get_engine()).has_table("dag_run"):
            return
        from airflow.utils.db import upgradedb

        log.warning("Setting up the local Airflow; this happens once.")
        upgradedb()
        note.truncate(0)
        note.write(installed)


if __name__ == "__main__":
    from airflow.configuration import write_default_airflow_configuration_if_needed

    # It holds the keys that the services must share, so it cannot be left to the first of them.
    write_default_airflow_configuration_if_needed()
    prepare_metadata()
