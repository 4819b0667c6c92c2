"""Enforces a host's delay, concurrency and pauses across all workers and sites, by PostgreSQL's clock.

A slot is the right to one open request. The workers on a host divide its slots among them twice a second, so a request
needs the database only if there is a delay. No transaction is open during a request.
"""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field

from sitedex.config import MAX_HOST_PAUSE
from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.http import backoff
from sitedex.store.queries import Queries
from sitedex.store.state.workers import LeaseLost, Worker

SQL = Queries(__file__)
SHARING_SECONDS = 0.5
_ROTATION_SECONDS = 2


@dataclass
class _HostLimiter:
    host: str
    slots: int = 0
    open: int = 0
    users: int = 0  # Threads that are waiting for a slot or have one.
    delay: float = 0
    is_paused: bool = False
    refusals: int = 0  # Pauses that the host has asked for since its last normal response, from any worker.
    seconds_refusing: float = 0
    is_registered: bool = False
    last_used: float = 0
    changed: threading.Condition = field(default_factory=threading.Condition)
    sharing: threading.Lock = field(default_factory=threading.Lock)
    queue: threading.Lock = field(default_factory=threading.Lock)


class Politeness:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._site = worker.run.site
        self._engine = worker.run.engine
        self._longest_wait = sum(backoff.retry_delay(self._site, tries) for tries in range(self._site.fetch_retries))
        self._limiters: dict[str, _HostLimiter] = {}
        self._crawl_delays: dict[str, float] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()

    @contextmanager
    def turn(self, host: str) -> Iterator[None]:
        """Waits until a request to the host may start. Raises CancelledError after `close`."""
        with self._limiter(host) as limiter:
            with limiter.changed:
                while limiter.open >= limiter.slots:
                    self._check_open()
                    limiter.changed.wait(SHARING_SECONDS)
                limiter.open += 1
            try:
                self._await_start(limiter)
                yield
            finally:
                with limiter.changed:
                    limiter.open -= 1
                    limiter.changed.notify()

    def slow_down(self, host: str, crawl_delay: float) -> None:
        self._crawl_delays[host] = max(crawl_delay, self._crawl_delays.get(host, 0))
        with self._limiter(host) as limiter:
            self._share(limiter)
        self.pause(host, self._crawl_delays[host])

    def pause(self, host: str, seconds: float) -> None:
        with self._limiter(host) as limiter, limiter.sharing, self._engine.begin() as connection:
            SQL.pause(connection, host=host, seconds=min(seconds, MAX_HOST_PAUSE))
            limiter.is_paused = True

    def note_refusal(self, host: str, seconds: float) -> None:
        """Records that the host asked for a pause, and pauses it."""
        with self._limiter(host) as limiter, limiter.sharing, self._engine.begin() as connection:
            counted = SQL.count_refusal(connection, host=host).one()
            limiter.refusals, limiter.seconds_refusing = counted.refusals, counted.seconds_refusing
            SQL.pause(connection, host=host, seconds=min(seconds, MAX_HOST_PAUSE))
            limiter.is_paused = True

    def note_response(self, host: str) -> None:
        """Resets the count of refusals. Call it inside `turn`."""
        limiter = self._limiters[host]
        if limiter.refusals:
            with limiter.sharing, self._engine.begin() as connection:
                SQL.forget_refusals(connection, host=host)
                limiter.refusals = 0

    def refusals(self, host: str) -> int:
        """How many pauses the host has asked for in a row."""
        with self._limiter(host) as limiter:
            return limiter.refusals

    def keeps_refusing(self, host: str) -> bool:
        """Whether the host has refused more often than a URL is retried, and for longer than those retries take."""
        with self._limiter(host) as limiter:
            return (
                limiter.refusals > max(1, self._site.fetch_retries) and limiter.seconds_refusing >= self._longest_wait
            )

    def share(self) -> None:
        """Call it every SHARING_SECONDS. It updates this worker's slots on each host, and frees those on idle hosts."""
        for limiter in list(self._limiters.values()):
            if not self._leave_if_idle(limiter):
                self._share(limiter)

    def close(self) -> None:
        self._closed.set()

    @contextmanager
    def _limiter(self, host: str) -> Iterator[_HostLimiter]:
        self._check_open()
        with self._lock:
            limiter = self._limiters.get(host) or self._limiters.setdefault(host, _HostLimiter(host))
            limiter.users += 1
        try:
            if not limiter.is_registered:
                self._share(limiter)
            yield limiter
        finally:
            with self._lock:
                limiter.users -= 1
                limiter.last_used = time.monotonic()

    def _await_start(self, limiter: _HostLimiter) -> None:
        with limiter.queue:
            while limiter.delay or limiter.is_paused:
                self._check_open()
                with self._engine.begin() as connection:
                    wait = SQL.start_request(connection, host=limiter.host, delay=limiter.delay).scalar_one()
                if wait <= 0:
                    break
                self._closed.wait(wait)
        self._check_open()

    def _share(self, limiter: _HostLimiter) -> None:
        key = {"host": limiter.host, "worker_id": self._worker.id}
        limits = HostLimits.of_host(self._site, self._crawl_delays.get(limiter.host, 0))
        with limiter.sharing, self._engine.begin() as connection:
            host = SQL.lock_host(connection, host=limiter.host).one()
            limiter.is_paused, limiter.refusals, limiter.seconds_refusing = (
                host.is_paused,
                host.refusals,
                host.seconds_refusing,
            )
            SQL.register(connection, **key, delay=limits.delay, concurrency=limits.concurrency)
            share = SQL.fair_share(connection, **key, rotation=_ROTATION_SECONDS).one_or_none()
            if share is None:
                raise LeaseLost(f"site {self._site.name} was removed while it was being crawled")
            with limiter.changed:
                limiter.slots, limiter.delay, limiter.is_registered = share.slots, share.delay, True
                held = max(limiter.slots, limiter.open)  # A slot is given up only once its request has ended.
                limiter.changed.notify_all()
            SQL.hold_slots(connection, **key, slots=held)

    def _leave_if_idle(self, limiter: _HostLimiter) -> bool:
        with self._lock:
            if limiter.users or time.monotonic() - limiter.last_used < SHARING_SECONDS:
                return False
            del self._limiters[limiter.host]
            with self._engine.begin() as connection:
                SQL.leave(connection, host=limiter.host, worker_id=self._worker.id)
        return True

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise CancelledError
