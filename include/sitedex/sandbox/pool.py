"""Runs parsers in child processes, so that a hang, a crash or a memory bomb costs one document."""

import os
import pickle
import select
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cached_property
from io import FileIO
from typing import Any, Self

from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import OUT_OF_MEMORY, Arguments, Question, Result
from sitedex.sandbox.fork_server import ForkServer, Setup, blocking_pair

# Only what is needed to find Python, its packages, libmagic and Tesseract. Other variables may hold secrets.
_INHERITED_VARIABLES = (
    *("PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "LC_CTYPE"),
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX", "PYTHONDONTWRITEBYTECODE"),
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "MAGIC", "TESSDATA_PREFIX"),
)
_ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class _Family:
    """A fork server, which starts with the first child, and its children that are idle."""

    def __init__(self) -> None:
        self._server: ForkServer | None = None
        self.idle: list[_Child] = []

    def take(self, setup: Setup, modules: tuple[str, ...]) -> "_Child":
        if self._server and not (self._server.alive and self._server.setup == setup):
            self.close()
        self._server = self._server or ForkServer(setup)
        if not self._server.modules.issuperset(modules):
            self.close_idle()  # Each would import the modules for itself.
        while self.idle:
            if (child := self.idle.pop()).alive:
                return child
            child.close()
        return _Child(self._server, modules)

    def close_idle(self) -> None:
        while self.idle:
            self.idle.pop().close()

    def close(self) -> None:
        self.close_idle()
        if self._server:
            self._server.close()
        self._server = None


class _Spares:
    """The family of the last pool that closed, in a list because threads can pop from one safely."""

    def __init__(self) -> None:
        self.are_wanted = False
        self.families: list[_Family] = []


_spares = _Spares()


@contextmanager
def reusing_children() -> Iterator[None]:
    """Within the block, a pool takes over an earlier pool's processes, which have loaded their libraries already."""
    _spares.are_wanted = True
    try:
        yield
    finally:
        _spares.are_wanted = False
        close_spare_children()


def close_spare_children() -> None:
    with suppress(IndexError):
        while True:
            _spares.families.pop().close()


class ParserPool:
    """Up to `size` long-lived children. Each call may take `timeout` seconds, and each child `memory` bytes.

    The `modules` are imported once for all the children. Each child imports for itself whatever else it needs.
    A child that `runs_user_code` gets the whole environment, and what it prints goes to standard error.
    """

    def __init__(
        self, size: int, timeout: float, memory: int, *, modules: tuple[str, ...] = (), runs_user_code: bool = False
    ) -> None:
        self._size, self._runs_user_code = size, runs_user_code
        self._timeout, self._memory, self._modules = timeout, memory, modules
        self._has_started = False
        self._busy: set[_Child] = set()
        self._closed = False
        self._changed = threading.Condition()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = True
            for child in self._busy:
                child.kill()  # The thread that is waiting for its answer will close it.
            self._changed.notify_all()
            if not self._has_started:
                return
            if _spares.are_wanted and not self._runs_user_code:
                close_spare_children()
                _spares.families.append(self._family)
            else:
                self._family.close()

    def add_module(self, name: str) -> None:
        """From the next call on, this one too is imported once for all the children."""
        self._modules = tuple(dict.fromkeys([*self._modules, name]))

    def end_idle_children(self) -> None:
        """For calls that leave much in a child's memory, which a later pool must not find there."""
        with self._changed:
            self._family.close_idle()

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

    @cached_property
    def _family(self) -> _Family:
        """Taken at the first call, so that a pool with nothing to do leaves the spare one to others."""
        self._has_started = True
        if not self._runs_user_code:
            with suppress(IndexError):
                return _spares.families.pop()
        return _Family()

    @cached_property
    def _setup(self) -> Setup:
        names = os.environ if self._runs_user_code else filter(os.environ.__contains__, _INHERITED_VARIABLES)
        environment = {name: os.environ[name] for name in names} | _ONE_BLAS_THREAD
        return Setup(self._timeout, self._memory, environment, shows_output=self._runs_user_code)

    def _take(self) -> "_Child":
        with self._changed:
            self._changed.wait_for(lambda: self._closed or len(self._busy) < self._size)
            if self._closed:
                raise CancelledError
            child = self._family.take(self._setup, self._modules)
            self._busy.add(child)
            return child

    def _give_back(self, child: "_Child") -> None:
        with self._changed:
            self._busy.remove(child)
            if child.alive:
                self._family.idle.append(child)
            else:
                child.close()
            self._changed.notify()


class _Child:
    def __init__(self, server: ForkServer, modules: tuple[str, ...]) -> None:
        self._server = server
        self._status: int | None = None
        self._ending = threading.Lock()
        ours, theirs = blocking_pair()
        reading, writing = os.pipe()
        self._lifeline = FileIO(writing, "w")
        with ours, theirs, FileIO(reading):
            self._pid = server.fork(modules, theirs.fileno(), reading)
            self._channel = ours.makefile("rwb")
            self._events = select.poll()
            self._events.register(ours, select.POLLIN)

    @property
    def alive(self) -> bool:
        """Between calls, there is nothing to read but the end of the stream."""
        return self._status is None and not self._events.poll(0)

    def ask(self, request: bytes) -> Any:
        try:
            reply = self._exchange(request)
            while isinstance(reply, Question):
                reply = self._exchange(reply.answer())
        except (EOFError, ConnectionError, pickle.UnpicklingError):
            raise _cause_of_death(self.kill()) from None
        return reply

    def kill(self) -> int:
        """Also kills any program that it has started. Returns the exit status."""
        with self._ending:
            if self._status is None:
                self._status = self._server.end(self._pid)
                self._lifeline.close()  # This ends it even if its server has died.
            return self._status

    def close(self) -> None:
        self.kill()
        with suppress(ConnectionError):
            self._channel.close()

    def _exchange(self, message: object) -> Any:
        pickle.dump(message, self._channel)
        self._channel.flush()
        return pickle.load(self._channel)


def _cause_of_death(status: int) -> Rejected:
    if status == -signal.SIGALRM:
        return Rejected(Reason.PARSER_TIMEOUT)
    if status == OUT_OF_MEMORY:
        return Rejected(Reason.PARSER_MEMORY)
    return Rejected(Reason.PARSER_CRASH, signal.strsignal(-status) if status < 0 else f"exit status {status}")
