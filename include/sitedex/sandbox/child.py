"""What a ParserPool's children do: each answers pickled calls on a socket, one at a time.

The kernel enforces every limit, so they hold even while a parser is stuck inside C code.
"""

import fcntl
import os
import pickle
import select
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedRWPair
from typing import Any, NamedTuple, NoReturn, TypeVar, TypeVarTuple

from sitedex.errors import UsageError
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

LOADING_SECONDS = 300.0
MAX_DETAIL_LENGTH = 200
OUT_OF_MEMORY = 86  # An exit status that no library is likely to use.

_timeout: float | None = None  # The time limit of each call. None outside a pool's child.
_channel: BufferedRWPair | None = None


class Question(NamedTuple):
    """What a child sends instead of a result, to have its parent make a call."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def answer(self) -> tuple[Any, Exception | None]:
        try:
            return call_in_parent(self.function, *self.arguments), None
        except Exception as error:  # noqa: BLE001 - the child raises it.
            return None, error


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


def call_in_parent(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Runs a function in the task's own process, which loads a model once for all its parsers.

    No limit holds there, so the function's time and memory must not depend on the document.
    """
    if _channel is None:
        return function(*arguments)
    result: Result
    with deadline_paused():
        pickle.dump(Question(function, arguments), _channel)
        _channel.flush()
        result, error = pickle.load(_channel)
    if error:
        raise error
    return result


def run(channel: int, lifeline: int, timeout: float) -> NoReturn:
    """The socket closes only with the process, so its exit status is settled when the parent notices."""
    global _timeout, _channel
    _timeout, status = timeout, 1
    try:
        os.dup2(lifeline, sys.stdin.fileno())  # In place of the fork server's socket.
        _die_with_parent()
        _channel = socket.socket(fileno=channel).makefile("rwb")
        while True:
            reply = _answer(pickle.load(_channel), timeout)
            signal.setitimer(signal.ITIMER_REAL, 0)
            _channel.write(reply)
            _channel.flush()
    except MemoryError:
        status = OUT_OF_MEMORY
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
    finally:
        os._exit(status)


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


def _die_with_parent() -> None:
    """Standard input is a pipe that the pool never writes to. When it closes, SIGIO ends this process, and any
    program that it has started.

    PR_SET_PDEATHSIG would fire as soon as the thread that started the child ends. Where SIGIO is not fatal, as on
    macOS, an orphan ends with its present call.
    """
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([sys.stdin], [], [], 0)[0]:
        sys.exit()
