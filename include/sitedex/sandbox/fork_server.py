"""The process that imports the parsers once, and forks each child of a pool. It never sees a document.

It is built on subprocess because multiprocessing fails inside Airflow's Celery and local workers.
"""

import gc
import os
import resource
import signal
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from sitedex.errors import UsageError
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox import child
from sitedex.sandbox.gc_tuning import collect_garbage_rarely

# A request to end a child is its id. A request to fork is the negated length of the modules' names that follow it.
_NUMBER = struct.Struct("i")
_STANDARD_ERROR = 2


class Setup(NamedTuple):
    """Servers with the same setup are interchangeable."""

    timeout: float
    memory: int
    environment: dict[str, str]
    shows_output: bool


def blocking_pair() -> tuple[socket.socket, socket.socket]:
    """Whatever default time-out the task's process has set."""
    pair = socket.socketpair()
    for end in pair:
        end.setblocking(True)
    return pair


class ForkServer:
    """The pool's handle on the process. Any thread may use it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.modules: set[str] = set()  # Those that it has imported.
        self._lock = threading.Lock()
        self._socket, theirs = blocking_pair()
        output = _STANDARD_ERROR if setup.shows_output else subprocess.DEVNULL
        arguments = str(float(setup.timeout)), str(int(setup.memory))
        with theirs:
            self._process = subprocess.Popen(
                # -P keeps the current folder off the import path. Without -u, a killed child loses what it printed.
                [sys.executable, "-Pu", "-m", __name__, *arguments],
                stdin=theirs.fileno(),
                stdout=output,
                stderr=output,
                env=setup.environment,
                start_new_session=True,  # Out of reach of the terminal's Ctrl-C.
            )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def fork(self, modules: Sequence[str], channel: int, lifeline: int) -> int:
        """The id of a new child, which has these modules and these two descriptors."""
        names = " ".join(modules).encode()
        try:
            pid = self._ask(_NUMBER.pack(-len(names)) + names, [channel, lifeline])
        except OSError:
            if (status := self._process.wait()) < 0:
                raise Rejected(Reason.PARSER_CRASH, signal.strsignal(-status)) from None
            raise UsageError(f"a parser process cannot start: install sitedex for {sys.executable}") from None
        if pid < 0:
            raise OSError(-pid, os.strerror(-pid))
        self.modules.update(modules)
        return pid

    def end(self, pid: int) -> int:
        """Kills a child and any program that it has started. Returns its exit status, which it may have had before."""
        with suppress(OSError):
            return self._ask(_NUMBER.pack(pid))
        return -signal.SIGKILL

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._socket.close()

    def _ask(self, request: bytes, descriptors: Sequence[int] = ()) -> int:
        with self._lock:
            try:
                socket.send_fds(self._socket, [request], descriptors)
                reply = self._socket.recv(_NUMBER.size)
            except BaseException:  # After Ctrl-C, the reply would be taken for that of the next request.
                self.close()
                raise
        if not reply:
            raise ConnectionResetError
        return int(*_NUMBER.unpack(reply))


def _serve(requests: socket.socket, timeout: float) -> None:
    while True:
        request, descriptors, *_ = socket.recv_fds(requests, _NUMBER.size, 2)
        if not request:
            return
        [number] = _NUMBER.unpack(request)
        if number < 0:
            _import(requests.recv(-number, socket.MSG_WAITALL).decode().split())
        requests.sendall(_NUMBER.pack(_end(number) if number > 0 else _fork(timeout, *descriptors)))


def _fork(timeout: float, channel: int, lifeline: int) -> int:
    """The child's id, or the negated number of the error."""
    try:
        pid = os.fork()
        with suppress(OSError):
            os.setpgid(pid, pid)  # In both processes, so that the group exists whichever runs first.
        if not pid:
            child.run(channel, lifeline, timeout)
    except OSError as error:
        return -(error.errno or 1)
    finally:
        os.close(channel)
        os.close(lifeline)
    return pid


def _end(pid: int) -> int:
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _restore_signals() -> None:
    """Needed because a process inherits its parent's ignored and blocked signals."""
    for number in (signal.SIGALRM, signal.SIGIO, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


def _cap_memory(memory: int) -> None:
    """Each child inherits the cap, and has it to itself."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # A stricter limit is in force already.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _import(modules: Sequence[str]) -> None:
    signal.setitimer(signal.ITIMER_REAL, child.LOADING_SECONDS)
    for name in modules:
        with suppress(Exception):  # The child that needs the module will try again, and tell why it fails.
            import_module(name)
    signal.setitimer(signal.ITIMER_REAL, 0)
    gc.freeze()  # Otherwise a child's first collection would copy all these pages.


def main() -> None:
    timeout, memory = sys.argv[1:]
    collect_garbage_rarely()
    _restore_signals()
    _cap_memory(int(memory))
    _serve(socket.socket(fileno=sys.stdin.fileno()), float(timeout))


if __name__ == "__main__":
    main()
