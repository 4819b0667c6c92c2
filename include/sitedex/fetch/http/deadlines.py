"""A deadline for a whole download. A socket time-out covers one read, so a slow trickle never reaches it."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Self

_CHECK_INTERVAL = 0.1


@dataclass(eq=False)
class RequestHandle:
    """Lets another thread see that a request is waiting for its turn, and cancel it."""

    is_queued: bool = False
    is_cancelled: bool = False


class Deadline:
    def __init__(self, seconds: float, handle: RequestHandle) -> None:
        self._handle = handle
        self._end = time.monotonic() + seconds
        self._socket: socket.socket | None = None

    @property
    def remaining(self) -> float:
        return 0 if self._handle.is_cancelled else self._end - time.monotonic()

    def watch(self, connection: socket.socket) -> None:
        self._socket = connection

    def cut(self) -> None:
        if self._socket:
            with suppress(OSError):
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # Not SSLSocket's: it is not thread-safe.


class Watchdog:
    """Cuts the connections of overdue downloads, and all remaining ones on exit."""

    def __init__(self) -> None:
        self._deadlines: set[Deadline] = set()
        self._lock = threading.Lock()
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._cut_overdue, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()

    @contextmanager
    def deadline(self, seconds: float, handle: RequestHandle) -> Iterator[Deadline]:
        deadline = Deadline(seconds, handle)
        with self._lock:
            self._deadlines.add(deadline)
        try:
            yield deadline
        finally:
            with self._lock:
                self._deadlines.remove(deadline)

    def _cut_overdue(self) -> None:
        ended = False
        while not ended:
            ended = self._ended.wait(_CHECK_INTERVAL)
            with self._lock:
                for deadline in self._deadlines:
                    if ended or deadline.remaining <= 0:
                        deadline.cut()
