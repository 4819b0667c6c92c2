"""Runs parsers in child processes, so that a hang, a crash or a memory bomb costs one document."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar, TypeVarTuple

from sitedex.errors import UsageError
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import OUT_OF_MEMORY

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# Only what is needed to find Python, its packages, libmagic and Tesseract. Other variables may hold secrets.
_INHERITED_VARIABLES = (
    *("PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "LC_CTYPE"),
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX", "PYTHONDONTWRITEBYTECODE"),
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "MAGIC", "TESSDATA_PREFIX"),
)
_STANDARD_ERROR = 2
_ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class _Spares:
    """The idle children of the last pool that closed."""

    def __init__(self) -> None:
        self.are_wanted = False
        self._children: list[_Child] = []
        self._lock = threading.Lock()

    def exchange(self, children: list["_Child"]) -> list["_Child"]:
        with self._lock:
            former, self._children = self._children, children
        return former


_spares = _Spares()


@contextmanager
def reusing_children() -> Iterator[None]:
    """Within the block, a pool takes over the last pool's children, which have loaded their libraries already."""
    _spares.are_wanted = True
    try:
        yield
    finally:
        _spares.are_wanted = False
        close_spare_children()


def close_spare_children() -> None:
    for child in _spares.exchange([]):
        child.close()


class ParserPool:
    """Up to `size` long-lived children. Each call may take `timeout` seconds, and each child `memory` bytes.

    It is built on subprocess because multiprocessing fails inside Airflow's Celery and local workers.
    A child that `runs_user_code` gets the whole environment, and what it prints goes to standard error.
    """

    def __init__(self, size: int, timeout: float, memory: int, *, runs_user_code: bool = False) -> None:
        self._size, self._timeout, self._memory = size, timeout, memory
        self._runs_user_code = runs_user_code
        self._idle: list[_Child] = []
        self._busy: set[_Child] = set()
        self._closed = False
        self._changed = threading.Condition()

    def __enter__(self) -> Self:
        for child in [] if self._runs_user_code else _spares.exchange([]):
            if child.setup == _setup(self._timeout, self._memory) and len(self._idle) < self._size:
                self._idle.append(child)
            else:
                child.close()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = True
            for child in self._busy:
                child.kill()  # The thread that is waiting for its answer will close it.
            if _spares.are_wanted and not self._runs_user_code:
                self._idle = _spares.exchange(self._idle)
            while self._idle:
                self._idle.pop().close()
            self._changed.notify_all()

    def call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Runs a module-level function in a child. Any thread may call this.

        Raises Rejected when the document is at fault, UsageError when the installation is, and CancelledError
        once the pool is closed.
        """
        request = pickle.dumps((function, arguments))
        child = self._take()
        result: Result
        try:
            result, error = child.ask(request)
        except BaseException:
            child.kill()
            if self._closed:
                raise CancelledError from None
            raise
        finally:
            self._give_back(child)
        if error:
            raise error
        return result

    def _take(self) -> "_Child":
        with self._changed:
            self._changed.wait_for(lambda: self._closed or len(self._busy) < self._size)
            if self._closed:
                raise CancelledError
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            child = self._idle.pop() if self._idle else _Child(self._timeout, self._memory, self._runs_user_code)
            self._busy.add(child)
            return child

    def _give_back(self, child: "_Child") -> None:
        with self._changed:
            self._busy.remove(child)
            if child.alive:
                self._idle.append(child)
            else:
                child.close()
            self._changed.notify()


def _setup(timeout: float, memory: int) -> tuple[object, ...]:
    """Children with the same setup are interchangeable."""
    return timeout, memory, *sys.path, *map(os.environ.get, _INHERITED_VARIABLES)


class _Child:
    def __init__(self, timeout: float, memory: int, runs_user_code: bool) -> None:
        self.setup = _setup(timeout, memory)
        inherited = {
            name: value for name, value in os.environ.items() if runs_user_code or name in _INHERITED_VARIABLES
        }
        output = _STANDARD_ERROR if runs_user_code else subprocess.DEVNULL
        program = "from sitedex.sandbox.child import main; main()"
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                # -P keeps the current folder off the import path. Without -u, killing it would lose what it printed.
                [sys.executable, "-Pu", "-c", program, str(theirs.fileno()), str(float(timeout)), str(int(memory))],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[theirs.fileno()],
                env=inherited | _ONE_BLAS_THREAD,
                start_new_session=True,  # Out of reach of the terminal's Ctrl-C.
            )
            ours.setblocking(True)
            self._channel = ours.makefile("rwb")
        self._ready = False

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes) -> Any:
        try:
            self._ready = self._ready or pickle.load(self._channel) == "ready"
            pickle.dump(request, self._channel)
            self._channel.flush()
            return pickle.load(self._channel)
        except (EOFError, ConnectionError, pickle.UnpicklingError):
            raise self._cause_of_death() from None

    def kill(self) -> None:
        """Also kills any program that it has started."""
        if self.alive:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def close(self) -> None:
        with self._process, suppress(ConnectionError):
            self.kill()
            self._channel.close()

    def _cause_of_death(self) -> Rejected | UsageError:
        status = self._process.wait()
        if status == -signal.SIGALRM:
            return Rejected(Reason.PARSER_TIMEOUT)
        if status == OUT_OF_MEMORY:
            return Rejected(Reason.PARSER_MEMORY)
        if status < 0:
            return Rejected(Reason.PARSER_CRASH, signal.strsignal(-status))
        if not self._ready:
            return UsageError(f"a parser process cannot start: install sitedex for {sys.executable}")
        return Rejected(Reason.PARSER_CRASH, f"exit status {status}")
