"""The services of docker-compose.yaml, as processes on loopback."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import psycopg
import pytest

from sitedex.local.airflow_home import airflow_environment
from sitedex.local.postgres import PrivateCluster
from tests.support.command import wait_until

AIRFLOW = [sys.executable, "-P", "-m", "airflow"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class CeleryCluster:
    """Each service writes NAME.log in `folder`. The index has a server of its own, which can crash alone."""

    def __init__(self, folder, home):
        self.folder = folder
        self.database = PrivateCluster(folder / "index")
        self.services = {}
        self._metadata = PrivateCluster(home)
        self._environment = {}
        self._api_port = free_port()

    def start(self, sites_file):
        self.database.start()
        redis_port, api_port = free_port(), self._api_port
        self._environment = airflow_environment(self.database.url(), sites_file) | {
            "AIRFLOW__CORE__EXECUTOR": "CeleryExecutor",
            "AIRFLOW__CELERY__BROKER_URL": f"redis://127.0.0.1:{redis_port}/0",
            "AIRFLOW__CELERY__WORKER_CONCURRENCY": "1",  # So that the two tasks of a stage are on two workers.
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": str(api_port),
            "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"http://127.0.0.1:{api_port}/execution/",
            "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "true",
            "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "60",
        }
        self._launch("redis", ["redis-server", "--bind", "127.0.0.1", "--port", str(redis_port), "--save", ""])
        assert self._launch("migrate", [*AIRFLOW, "db", "migrate"]).wait() == 0
        del self.services["migrate"]
        self._launch("api-server", [*AIRFLOW, "api-server"])
        self._launch("scheduler", [*AIRFLOW, "scheduler", "--skip-serve-logs"])
        self._launch("dag-processor", [*AIRFLOW, "dag-processor"])
        for name in ("worker-1", "worker-2"):
            identity = ["--celery-hostname", name, "--pid", self.folder / f"{name}.pid"]
            self._launch(name, [*AIRFLOW, "celery", "worker", "--skip-serve-logs", *identity])

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._api_port)):
            return all("ready." in (self.folder / f"worker-{n}.log").read_text() for n in (1, 2))
        return False

    def airflow_sql(self, query, *parameters):
        assert [name for name, service in self.services.items() if service.poll() is not None] == []
        return _rows(self._metadata.url("airflow"), query, parameters)

    def index_sql(self, query, *parameters):
        return _rows(self.database.url(), query, parameters)

    def kill(self, name):
        """With SIGKILL, and with its tasks and their parsers, as when a machine is lost."""
        service = self.services.pop(name)
        with suppress(psutil.NoSuchProcess):
            for process in [service, *service.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            service.wait()

    def crash_database(self):
        """An immediate shutdown, which loses the commits that were not yet written."""
        pid = int((self.folder / "index/postgres/data/postmaster.pid").read_text().split()[0])
        os.kill(pid, signal.SIGQUIT)
        wait_until(lambda: not self.database.is_running())
        self.database.start()

    def stop_airflow(self):
        for name in list(self.services):
            self.kill(name)

    def _launch(self, name, command):
        with (self.folder / f"{name}.log").open("wb") as log:
            self.services[name] = psutil.Popen(
                command, cwd=self.folder, env=self._environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        return self.services[name]


def _rows(url, query, parameters):
    with psycopg.connect(url) as connection:
        return connection.execute(query, parameters).fetchall()


@pytest.fixture
def celery(tmp_path, home):
    cluster = CeleryCluster(tmp_path, home)
    yield cluster
    cluster.stop_airflow()
    cluster.database.stop()
