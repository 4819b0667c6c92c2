"""An Airflow as a managed service runs it: FAB's accounts, copied DAG files, and the index behind a Connection.

`make test-managed` runs these tests in an environment that has Airflow's official constraints.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
import requests
from psycopg.conninfo import conninfo_to_dict

from sitedex.local.airflow.home import dags_folder
from sitedex.local.airflow.supervisor import end_session
from tests.support.command import wait_for, write_sites
from tests.support.databases import new_database
from tests.support.pages import free_port
from tests.support.website import Website

AIRFLOW = Path(sys.executable).with_name("airflow")
PASSWORD = "hunter2"


class ManagedAirflow:
    def __init__(self, folder, metadata_url, index_url):
        port, index = free_port(), conninfo_to_dict(index_url)
        self.folder, self.address = folder, f"http://127.0.0.1:{port}"
        self.open, self.secret = Website(), Website()
        connection = {
            "conn_type": "postgres",
            "login": index.pop("user"),
            "schema": index.pop("dbname"),
            "extra": index,
        }
        self._environment = os.environ | {
            "AIRFLOW_HOME": str(folder),
            "AIRFLOW_CONN_SITEDEX": json.dumps(connection),
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": str(port),
            "AIRFLOW__API__BASE_URL": self.address,
            "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_hex(64),
            "AIRFLOW__CORE__AUTH_MANAGER": "airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager",
            "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "false",
            "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "300",
            "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
            "AIRFLOW__CORE__PARALLELISM": "2",
            "AIRFLOW__DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": "300",
            "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": metadata_url.replace("://", "+psycopg2://", 1),
        }

    def run(self, *command):
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self, stack, service, *options):
        with (self.folder / f"{service}.log").open("wb") as log:
            process = subprocess.Popen(
                [AIRFLOW, service, *options], env=self._environment, stdout=log, stderr=log, start_new_session=True
            )
        stack.enter_context(process)
        stack.callback(end_session, process.pid)

    def session_of(self, user):
        """None until the API server answers."""
        with suppress(requests.ConnectionError):
            login = requests.post(f"{self.address}/auth/token", json={"username": user, "password": PASSWORD})
            session = requests.Session()
            session.headers["Authorization"] = f"Bearer {login.json()['access_token']}"
            return session
        return None


@pytest.fixture(scope="session")
def managed(tmp_path_factory, cluster):
    """The user `reader` may read the DAG of the site `open`, and no other."""
    folder = tmp_path_factory.mktemp("managed")
    with ExitStack() as stack:
        metadata, index = (cluster.url(stack.enter_context(new_database(cluster, "template0"))) for _ in range(2))
        airflow = ManagedAirflow(folder, metadata, index)
        websites = {name: stack.enter_context(closing(getattr(airflow, name))) for name in ("open", "secret")}
        sites = [{"name": name, "start_urls": website.url()} for name, website in websites.items()]
        shutil.copytree(dags_folder(), folder / "dags")
        mistaken = {"name": "typo", "start_urls": airflow.open.url(), "max_dept": 1}
        write_sites(folder / "dags", *sites, mistaken, allowed_networks="127.0.0.1/32")

        airflow.run(AIRFLOW, "db", "migrate")
        airflow.run(sys.executable, "-P", Path(__file__).with_name("accounts.py"), PASSWORD)
        airflow.start(stack, "api-server")
        airflow.start(stack, "dag-processor")
        wait_for(lambda: airflow.session_of("admin"))
        airflow.start(stack, "scheduler", "--skip-serve-logs")
        yield airflow
