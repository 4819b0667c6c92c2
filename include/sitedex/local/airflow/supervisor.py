"""The process that starts and watches Airflow's services, in a session of its own.

When its standard input closes, because `sitedex up` was interrupted or killed, it ends that whole session.
If a service ends by itself, it does the same, and prints the service's name.
"""

import os
import select
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from sitedex.local.airflow.api import AirflowApi
from sitedex.local.airflow.home import airflow_folder

_SET_UP = ["sitedex.local.airflow.metadata"]
_SERVICES = {"api-server": ["airflow", "api-server"], "dag-processor": ["airflow", "dag-processor"]}
_SCHEDULER = ["airflow", "scheduler", "--skip-serve-logs"]  # The log server would listen on every interface.
_POLL_SECONDS = 0.2
_TIMEOUT_SECONDS = 5


def log_of(service: str) -> Path:
    return airflow_folder() / f"{service}.log"


def end_session(leader: int) -> None:
    """Ends every process of the session. A process group would miss tasks, and the workers of a dead scheduler."""
    for ending in (psutil.Process.terminate, psutil.Process.kill):
        members = []
        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                if process.pid != os.getpid() and os.getsid(process.pid) == leader:
                    ending(process)
                    members.append(process)
        psutil.wait_procs(members, _TIMEOUT_SECONDS)


def _start(name: str, module: list[str]) -> subprocess.Popen[bytes]:
    with log_of(name).open("wb") as log:
        return subprocess.Popen([sys.executable, "-P", "-m", *module], stdin=subprocess.DEVNULL, stdout=log, stderr=log)


def _first_to_end(processes: dict[str, subprocess.Popen[bytes]], until: Callable[[], bool] = lambda: False) -> str:
    """The name of the first process to end, or "" if `until` becomes true first."""
    while not select.select([sys.stdin], [], [], _POLL_SECONDS)[0]:
        for name, process in processes.items():
            if process.poll() is not None:
                return name
        if until():
            return ""
    sys.exit()


def _supervise() -> str:
    set_up = _start("set-up", _SET_UP)
    name = _first_to_end({"set-up": set_up})
    if set_up.returncode:
        return name
    services = {name: _start(name, module) for name, module in _SERVICES.items()}
    # A task that starts before the API server answers cannot report to it, and loses a try.
    if name := _first_to_end(services, until=AirflowApi(os.environ["AIRFLOW__API__BASE_URL"]).answers):
        return name
    return _first_to_end(services | {"scheduler": _start("scheduler", _SCHEDULER)})


if __name__ == "__main__":
    try:
        print(_supervise(), end="")
    finally:
        end_session(os.getpid())
