"""Runs the local Airflow's API server, scheduler and DAG processor, on loopback."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NoReturn

import requests

from sitedex.errors import UsageError
from sitedex.local.airflow.api import USER, AirflowApi, password, passwords_file
from sitedex.local.airflow.home import AirflowStopped
from sitedex.local.airflow.lock import HOST, Server, lock_for_scheduler
from sitedex.local.airflow.supervisor import end_session, log_of

_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Services:
    _supervisor: subprocess.Popen[str]
    _api: AirflowApi
    _started_at: datetime

    def wait_until_ready(self) -> None:
        while not self._are_ready():
            if self._supervisor.poll() is not None:
                self.wait()
            time.sleep(_POLL_SECONDS)

    def wait(self) -> NoReturn:
        assert self._supervisor.stdout
        name = self._supervisor.stdout.read()
        raise AirflowStopped(f"Airflow's {name} has stopped: see {log_of(name)}" if name else "Airflow was killed")

    def _are_ready(self) -> bool:
        """The login works, and since this start the scheduler has run and a DAG file has been read."""
        try:
            heartbeat = self._api.call("GET", "monitor/health")["scheduler"]["latest_scheduler_heartbeat"]
            dags = self._api.call("GET", "dags")["dags"]
            errors = self._api.call("GET", "importErrors")["import_errors"]
        except requests.RequestException:
            return False
        readings = [dag["last_parsed_time"] for dag in dags] + [error["timestamp"] for error in errors]
        return self._is_recent(heartbeat) and any(map(self._is_recent, readings))

    def _is_recent(self, moment: str | None) -> bool:
        return moment is not None and datetime.fromisoformat(moment) > self._started_at


@contextmanager
def running_services(server: Server, environment: Mapping[str, str]) -> Iterator[Services]:
    with lock_for_scheduler(server) as lock:
        _check_port(server.port)
        password()  # Else Airflow would make one, and write it to its log.
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "sitedex.local.airflow.supervisor"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            pass_fds=[lock.fileno()],
            env={**environment, **_settings(server)},
            start_new_session=True,
        ) as supervisor:
            try:
                yield Services(supervisor, AirflowApi(server.address), datetime.now(UTC))
            finally:
                if supervisor.poll() is None:
                    supervisor.communicate()
                end_session(supervisor.pid)  # In case the supervisor itself was killed.


def _check_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise UsageError(f"cannot listen on port {port} ({cause}): choose another with --port") from None


def _settings(server: Server) -> dict[str, str]:
    unproxied = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    return {
        "AIRFLOW__API__HOST": HOST,
        "AIRFLOW__API__PORT": str(server.port),
        "AIRFLOW__API__BASE_URL": server.address,
        # Else each service makes up its own if airflow.cfg has none, and no task can report.
        "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_hex(64),
        "AIRFLOW__CORE__EXECUTOR": "LocalExecutor",
        "AIRFLOW__CORE__PARALLELISM": "8",  # Each slot is a process, even when it is idle.
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": f"{USER}:admin",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(passwords_file()),
        "AIRFLOW__CORE__DAGBAG_IMPORT_ERROR_TRACEBACKS": "false",  # A mistake in the sites file is one sentence.
        "AIRFLOW__SCHEDULER__ORPHANED_TASKS_CHECK_INTERVAL": "20",  # Interrupted tasks resume soon after a restart.
        # Tasks report to the API server, and not through a proxy that is meant for the crawl.
        "no_proxy": "*" if unproxied == "*" else ",".join(filter(None, [unproxied, f"{HOST}:{server.port}"])),
    }
