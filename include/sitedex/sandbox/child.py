"""The program that a ParserPool's children run: it answers pickled calls on a socket, one at a time.

The kernel enforces every limit, so they hold even while a parser is stuck inside C code.
"""

import fcntl
import os
import pickle
import resource
import select
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sitedex.errors import UsageError
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.gc_tuning import collect_garbage_rarely
from sitedex.text.encoding import one_line

LOADING_SECONDS = 300.0
MAX_DETAIL_LENGTH = 200
OUT_OF_MEMORY = 86  # An exit status that no library is likely to use.

_timeout: float | None = None  # The time limit of each call. None outside a pool's child.


def time_limit() -> float | None:
    return _timeout


@contextmanager
def deadline_paused() -> Iterator[None]:
    """Time spent loading a library or a model does not count against the document that first needs it."""
    if _timeout is None:
        yield
        return
    remaining, _ = signal.setitimer(signal.ITIMER_REAL, LOADING_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, remaining)


@contextmanager
def own_deadline() -> Iterator[float | None]:
    """Suspends the call's time limit for one long step, which must enforce its own. The limit then starts again."""
    if _timeout is None:
        yield None
        return
    signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        yield _timeout
    finally:
        signal.setitimer(signal.ITIMER_REAL, _timeout)


def serve(descriptor: int, timeout: float, memory: int) -> None:
    global _timeout
    _timeout = timeout
    _restore_fatal_signals()
    _die_with_parent()
    _cap_memory(memory)
    with socket.socket(fileno=descriptor).makefile("rwb") as channel:
        reply = pickle.dumps("ready")
        while True:
            channel.write(reply)
            channel.flush()
            reply = _answer(pickle.load(channel), timeout)
            signal.setitimer(signal.ITIMER_REAL, 0)


def _answer(request: bytes, timeout: float) -> bytes:
    """The pickled pair of a result and an error."""
    try:
        with deadline_paused():
            function, arguments = pickle.loads(request)
        signal.setitimer(signal.ITIMER_REAL, timeout)
        return pickle.dumps((function(*arguments), None))
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001 - parsers raise anything at all on damaged input.
        return pickle.dumps((None, _explain(error)))


def _explain(error: Exception) -> Rejected | UsageError:
    if isinstance(error, Rejected | UsageError):
        return error
    detail = one_line(f"{type(error).__name__}: {error}", MAX_DETAIL_LENGTH)
    if not isinstance(error, ImportError):
        return Rejected(Reason.DAMAGED, detail)
    if "libmagic" in detail:
        return UsageError("libmagic is missing: install it with `apt-get install libmagic1` or `brew install libmagic`")
    return UsageError(f"a parser cannot be loaded ({detail}): install sitedex again, with its dependencies")


def _restore_fatal_signals() -> None:
    """Needed because a process inherits its parent's ignored and blocked signals."""
    for number in (signal.SIGALRM, signal.SIGIO):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


def _die_with_parent() -> None:
    """Standard input is a pipe that the parent never writes to. When it closes, SIGIO ends this process, and any
    program that it has started.

    PR_SET_PDEATHSIG would fire as soon as the thread that started the child ends. Where SIGIO is not fatal, as on
    macOS, an orphan ends with its present call.
    """
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([sys.stdin], [], [], 0)[0]:
        sys.exit()


def _cap_memory(memory: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # A stricter limit is in force already.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def main() -> None:
    descriptor, timeout, memory = sys.argv[1:]
    collect_garbage_rarely()
    try:
        serve(int(descriptor), float(timeout), int(memory))
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
