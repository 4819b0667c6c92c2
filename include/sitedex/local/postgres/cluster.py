"""The private PostgreSQL cluster, for users who bring no database of their own."""

import fcntl
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from psycopg.pq import PGconn, Ping

from sitedex.errors import UsageError
from sitedex.local.postgres import pgvector, socket_folder
from sitedex.local.postgres.account import Account
from sitedex.local.postgres.binaries import find_binaries

USER = "sitedex"
DATABASES = ("sitedex", "airflow")
_SETTINGS = Path(__file__).with_suffix(".conf")
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_TIMEOUT_SECONDS = 300  # Recovery after a crash replays up to max_wal_size.
_ERROR_LINE = re.compile(r"(?:FATAL|PANIC|error): +(.+)")


class PrivateCluster:
    """A server in `home/postgres` that listens on a socket inside its data folder, so only its owner reaches it."""

    def __init__(self, home: Path) -> None:
        self._folder = home.absolute() / "postgres"
        self._data = self._folder / "data"
        self._log = self._folder / "server.log"

    def url(self, database: str = "sitedex") -> str:
        host = quote(bytes(socket_folder.reachable(self._data)))
        return f"postgresql://{USER}@/{quote(database, safe='')}?host={host}&port={socket_folder.PORT}"

    def is_running(self) -> bool:
        return self._ping() in (Ping.OK, Ping.REJECT)

    def start(self) -> None:
        """Returns once the server takes connections. It stays up after the caller has ended."""
        if self._ping() == Ping.OK:
            return
        with self._control_lock() as lock:
            if not self._data.exists():
                self._create(lock)
            deadline = time.monotonic() + _TIMEOUT_SECONDS
            while (answer := self._ping()) != Ping.OK:
                if answer != Ping.REJECT and self._launch():
                    return
                if time.monotonic() > deadline:
                    raise UsageError(f"the private database is running but does not answer: see {self._log}")
                time.sleep(0.05)

    def provide_pgvector(self) -> None:
        """For a cluster that is running."""
        with self._control_lock():
            pgvector.provide(self.url(), self._data)

    def stop(self) -> bool:
        """Returns whether it was running."""
        if not os.access(self._data, os.F_OK):
            return False
        with self._control_lock():
            if was_running := self.is_running():
                self._run(self._data, "pg_ctl", "stop", "--mode=fast", f"--timeout={_TIMEOUT_SECONDS}")
            socket_folder.remove_link(self._data)
        return was_running

    def _ping(self) -> Ping:
        if not os.access(self._data, os.F_OK):
            return Ping.NO_RESPONSE
        return Ping(PGconn.ping(f"{self.url()}&connect_timeout=10".encode()))

    @contextmanager
    def _control_lock(self) -> Iterator[BinaryIO]:
        """One process at a time creates, starts or stops the cluster."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self._folder / "control.lock").open("ab") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                yield lock
        except OSError as error:
            raise UsageError(f"cannot keep the private database in {self._folder}: {error.strerror}") from None

    def _create(self, lock: BinaryIO) -> None:
        """Builds the cluster under another name, so that a data folder is always a complete one.

        The programs inherit the lock: if the caller is killed, the next one waits until they have ended.
        """
        draft = self._data.with_suffix(".draft")
        if draft.exists():
            shutil.rmtree(draft)
        draft.mkdir(mode=0o700)
        account = Account.for_cluster(draft)
        os.chown(draft, account.uid, account.gid)
        access = (f"--username={USER}", "--auth-local=trust", "--auth-host=reject")
        self._run(draft, "initdb", *access, "--encoding=UTF8", f"--locale={_LOCALE}", holding=lock)
        with (draft / "postgresql.conf").open("ab") as settings:
            settings.write(_SETTINGS.read_bytes())
        script = "".join(f"create database {name}\n" for name in DATABASES)
        self._run(draft, "postgres", "--single", "-c", "exit_on_error=on", "postgres", script=script, holding=lock)
        draft.rename(self._data)

    def _launch(self) -> bool:
        """Returns False if a process of an earlier server is still alive, because it holds the inherited lock."""
        with (self._folder / "server.lock").open("ab") as alive:
            try:
                fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            # After a crash, these files may name another program's process id, and PostgreSQL would refuse to start.
            for stale in ("postmaster.pid", f"{socket_folder.SOCKET}.lock"):
                (self._data / stale).unlink(missing_ok=True)
            self._run(self._data, "pg_ctl", "start", f"--timeout={_TIMEOUT_SECONDS}", holding=alive)
        return True

    def _run(
        self, data: Path, program: str, *arguments: str, script: str = "", holding: BinaryIO | None = None
    ) -> None:
        account = Account.for_cluster(data)
        version = data / "PG_VERSION"
        binaries = find_binaries(account, int(version.read_text()) if version.exists() else None)
        with self._log.open("ab") as log, _opened(data) as descriptor:
            start = log.tell()
            done = account.run(
                [binaries / program, *arguments],
                # PGDATA is not an argument, since pg_ctl would pass that to a shell. Other PG* variables are left out.
                env={"PGDATA": account.path_to(data, descriptor), "PATH": os.defpath, "LC_ALL": _LOCALE},
                input=script.encode(),
                stdout=log,
                stderr=log,
                pass_fds=[descriptor, holding.fileno()] if holding else [descriptor],
            )
        if done.returncode:
            raise UsageError(f"the private database's {program} failed: {self._error_in_log(start)} (see {self._log})")

    def _error_in_log(self, start: int) -> str:
        with self._log.open("rb") as log:
            log.seek(start)
            output = log.read().decode(errors="replace").strip()
        return match[1] if (match := _ERROR_LINE.search(output)) else output.partition("\n")[0]


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
