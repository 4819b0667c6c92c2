"""A lock that decides who runs the local Airflow's DAGs: one scheduler, or any number of commands.

Never both, because a scheduler would adopt a command's tasks and run them a second time.
"""

import fcntl
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from sitedex.digests import digest
from sitedex.errors import UsageError
from sitedex.local.airflow.home import airflow_folder

HOST = "127.0.0.1"
_POLL_SECONDS = 0.2

log = logging.getLogger(__name__)


class Server(msgspec.Struct, frozen=True):
    """What `sitedex up` serves."""

    port: int
    sites_file: str | None
    database_digest: str

    @classmethod
    def of(cls, port: int, sites_file: Path | None, database_url: str) -> Self:
        return cls(port, str(sites_file.resolve()) if sites_file else None, digest([database_url]))

    def serves(self, sites_file: Path | None, database_url: str) -> bool:
        return self == self.of(self.port, sites_file, database_url)

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}"


@contextmanager
def lock_for_scheduler(server: Server) -> Iterator[BinaryIO]:
    """Waits for running commands to end. A process that inherits the file holds the lock too."""
    with _lock_file() as lock:
        is_waiting = False
        while not _take(lock, fcntl.LOCK_EX):
            if other := running_server():
                raise UsageError(f"`sitedex up` is already running for this SITEDEX_HOME, at {other.address}")
            if not is_waiting:
                log.warning("Waiting for another sitedex command to finish its DAG runs.")
            is_waiting = True
            time.sleep(_POLL_SECONDS)
        lock.truncate(0)
        lock.write(msgspec.json.encode(server))
        yield lock


@contextmanager
def lock_for_command() -> Iterator[Server | None]:
    """Yields the running server. If there is none, yields None and prevents one from starting."""
    with _lock_file() as lock:
        server = None
        while not (_take(lock, fcntl.LOCK_SH) or (server := _server_in(lock))):
            time.sleep(_POLL_SECONDS)  # A server has the lock, but has not written its details yet.
        yield server


def running_server() -> Server | None:
    if not airflow_folder().is_dir():
        return None
    with lock_for_command() as server:
        return server


def _lock_file() -> BinaryIO:
    return (airflow_folder() / "scheduler.lock").open("a+b", buffering=0)


def _take(lock: BinaryIO, mode: int) -> bool:
    try:
        fcntl.flock(lock, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _server_in(lock: BinaryIO) -> Server | None:
    lock.seek(0)
    return msgspec.json.decode(content, type=Server) if (content := lock.read()) else None
