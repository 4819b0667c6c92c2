"""The services of docker-compose.yaml, as processes on loopback, with the packages of the image."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil
import psycopg

from sitedex.local.postgres.cluster import PrivateCluster
from tests.support.command import wait_for, wait_until
from tests.support.deployment import ROOT, compose_services, read_dotenv, set_up
from tests.support.pages import free_port

IMAGE = ROOT / ".venv/image/bin"  # Made by `make test-cluster`.


class CeleryCluster:
    """Each service writes NAME.log in `folder`. The index has a server of its own, which can crash alone."""

    def __init__(self, folder):
        self.folder = folder
        self.database = PrivateCluster(folder / "index")
        self.api_port = free_port()
        self.dotenv = {}
        self._metadata = PrivateCluster(folder / "metadata")
        self._redis_port, self._health_port = free_port(), free_port()
        self._processes = {}

    def start(self, sites_file, more_dotenv, workers):
        """Returns once every service has passed its health check."""
        assert IMAGE.is_dir(), "run `make test-cluster`"
        set_up(self.folder).check_returncode()
        self.dotenv = read_dotenv((self.folder / ".env").read_text() + more_dotenv)
        services = compose_services(self.dotenv)
        self.database.start()
        self._metadata.start()
        self.launch("redis", [*services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(self._redis_port)])
        self.launch("migrate", services["migrate"]["command"], self._environment(services["migrate"], sites_file))
        assert self._processes.pop("migrate").wait() == 0, (self.folder / "migrate.log").read_text()

        self._up("api-server", services["api-server"], sites_file)
        self._up("dag-processor", services["dag-processor"], sites_file)
        # Log servers are skipped, as they would listen on every interface.
        for name in workers:
            identity = ["--celery-hostname", f"celery@{name}", "--pid", self.folder / f"{name}.pid"]
            self._up(name, services["worker"], sites_file, "--skip-serve-logs", *identity)
        # Last, so that no run begins before all workers are there.
        self._up("scheduler", services["scheduler"], sites_file, "--skip-serve-logs")

    def launch(self, name, command, environment=None):
        with (self.folder / f"{name}.log").open("wb") as log:
            self._processes[name] = psutil.Popen(
                command, cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def assert_running(self):
        assert [f"{self.folder}/{name}.log" for name, p in self._processes.items() if p.poll() is not None] == []

    def airflow_sql(self, query, *parameters):
        self.assert_running()
        return _rows(self._metadata.url("airflow"), query, parameters)

    def index_sql(self, query, *parameters):
        return _rows(self.database.url(), query, parameters)

    def leaks(self):
        """Which secret is in which log, of a service or of a task."""
        secrets = {name: value for name, value in self.dotenv.items() if name.endswith(("PASSWORD", "KEY", "SECRET"))}
        logs = {path: path.read_text(errors="replace") for path in self.folder.rglob("*.log")}
        return [(name, path) for name, value in secrets.items() for path, text in logs.items() if value in text]

    def kill(self, name):
        """With SIGKILL, and with its tasks and their parsers, as when a machine is lost."""
        service = self._processes.pop(name)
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

    def stop_services(self):
        for name in list(self._processes):
            self.kill(name)

    def stop(self):
        self.stop_services()
        self.database.stop()
        self._metadata.stop()

    def _up(self, name, service, sites_file, *options):
        environment = self._environment(service, sites_file) | {"HOSTNAME": name}
        self.launch(name, [IMAGE / "airflow", *service["command"].split(), *options], environment)
        kind, *check = map(self._on_loopback, service["healthcheck"]["test"])

        def is_healthy():
            self.assert_running()
            done = subprocess.run(check, shell=kind == "CMD-SHELL", env=environment, capture_output=True)
            return done.returncode == 0

        wait_for(is_healthy)

    def _environment(self, service, sites_file):
        """The compose file's, but for the addresses and paths that lead into containers."""
        settings = {name: self._on_loopback(value) for name, value in service["environment"].items()}
        for name, url in [
            ("AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", self._metadata.url("airflow")),
            ("SITEDEX_DATABASE_URL", self.database.url()),
        ]:
            settings[name] = settings[name].partition("://")[0] + url.removeprefix("postgresql")
        return settings | {
            "PATH": f"{IMAGE}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.folder),
            "SITEDEX_CONFIG": str(sites_file),
            "AIRFLOW__CORE__DAGS_FOLDER": str(ROOT / "dags"),
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": str(self.api_port),
            "AIRFLOW__SCHEDULER__SCHEDULER_HEALTH_CHECK_SERVER_HOST": "127.0.0.1",
            "AIRFLOW__SCHEDULER__SCHEDULER_HEALTH_CHECK_SERVER_PORT": str(self._health_port),
        }

    def _on_loopback(self, text):
        for address, port in [
            ("redis:6379", self._redis_port),
            ("api-server:8080", self.api_port),
            ("localhost:8080", self.api_port),
            ("localhost:8974", self._health_port),
        ]:
            text = text.replace(address, f"127.0.0.1:{port}")
        return text


def _rows(url, query, parameters):
    with psycopg.connect(url) as connection:
        return connection.execute(query, parameters).fetchall()
