"""Runs DAGs for the command line, in one child process whose output goes to a log file."""

import logging
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Self

import msgspec

from sitedex.errors import UsageError
from sitedex.local.airflow.dag_messages import Finished, Logged, RunRequest
from sitedex.local.airflow.home import airflow_folder

LOGS_KEPT = 20
_TIMEOUT_SECONDS = 10

log = logging.getLogger(__name__)


class DagRunner:
    def __init__(self, environment: Mapping[str, str], *, shows_airflow_log: bool) -> None:
        folder = airflow_folder() / "command-logs"
        folder.mkdir(exist_ok=True)
        for old in sorted(folder.iterdir())[:-LOGS_KEPT]:
            old.unlink(missing_ok=True)
        self.log_place = folder / f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{os.getpid()}.log"
        reading, writing = os.pipe()
        with self.log_place.open("wb") as log_file:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sitedex.local.airflow.dag_process", str(writing)],
                stdin=subprocess.PIPE,
                stdout=sys.__stderr__ if shows_airflow_log else log_file,
                stderr=subprocess.STDOUT,
                pass_fds=[writing],
                env=environment,
                start_new_session=True,  # It gets no SIGINT. It stops cleanly when its input closes.
            )
        os.close(writing)
        self._messages = os.fdopen(reading, "rb")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._messages, suppress(BrokenPipeError):
            try:
                self._process.communicate(timeout=_TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def run(self, run_request: RunRequest) -> Finished | None:
        """Waits for the DAG run. None means that the process itself has died."""
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write(msgspec.json.encode(run_request) + b"\n")
            self._process.stdin.flush()
        usage_error = None
        for line in self._messages:
            match msgspec.json.decode(line, type=Logged | Finished):
                case Logged(text=text, is_usage_error=True):
                    usage_error = UsageError(text)
                case Logged(level=level, text=text):
                    log.log(level, "%s", text)
                case Finished() as finished:
                    if usage_error:
                        raise usage_error
                    return finished
        return None
