"""Holds a host's delay, concurrency and pauses across all workers and sites, by PostgreSQL's clock.

Workers that visit one host share out its lanes twice a second, so a request needs the database only where
there is a delay to keep. No transaction is open during a request.
"""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field

from sitedex.config import MAX_HOST_PAUSE
from sitedex.fetch.http import backoff
from sitedex.store.queries import Queries
from sitedex.store.workers import LeaseLost, Worker

SQL = Queries(__file__)
SHARING_SECONDS = 0.5
_ROTATION_SECONDS = 2


@dataclass
class _Gate:
    host: str
    lanes: int = 0
    open: int = 0
    users: int = 0  # Threads that wait at it or have passed.
    delay: float = 0
    is_paused: bool = False
    refusals: int = 0  # Pauses that the host has asked for since its last real answer, in any worker's run.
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
        self._patience = sum(backoff.retry_delay(self._site, tries) for tries in range(self._site.fetch_retries))
        self._gates: dict[str, _Gate] = {}
        self._crawl_delays: dict[str, float] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()

    @contextmanager
    def turn(self, host: str) -> Iterator[None]:
        """Waits until a request to the host may start. Raises CancelledError after `close`."""
        with self._gate(host) as gate:
            with gate.changed:
                while gate.open >= gate.lanes:
                    self._check_open()
                    gate.changed.wait(SHARING_SECONDS)
                gate.open += 1
            try:
                self._await_start(gate)
                yield
            finally:
                with gate.changed:
                    gate.open -= 1
                    gate.changed.notify()

    def slow_down(self, host: str, crawl_delay: float) -> None:
        self._crawl_delays[host] = min(max(crawl_delay, self._crawl_delays.get(host, 0)), MAX_HOST_PAUSE)
        with self._gate(host) as gate:
            self._share(gate)
        self.pause(host, self._crawl_delays[host])

    def pause(self, host: str, seconds: float) -> None:
        with self._gate(host) as gate, gate.sharing, self._engine.begin() as connection:
            SQL.pause(connection, host=host, seconds=min(seconds, MAX_HOST_PAUSE))
            gate.is_paused = True

    def note_refusal(self, host: str, seconds: float) -> None:
        """The host has asked for a pause, in place of an answer."""
        with self._gate(host) as gate, gate.sharing, self._engine.begin() as connection:
            counted = SQL.count_refusal(connection, host=host).one()
            gate.refusals, gate.seconds_refusing = counted.refusals, counted.seconds_refusing
            SQL.pause(connection, host=host, seconds=min(seconds, MAX_HOST_PAUSE))
            gate.is_paused = True

    def note_answer(self, host: str) -> None:
        """To be called during the request's turn."""
        gate = self._gates[host]
        if gate.refusals:
            with gate.sharing, self._engine.begin() as connection:
                SQL.forget_refusals(connection, host=host)
                gate.refusals = 0

    def keeps_refusing(self, host: str) -> bool:
        """Whether it has refused as often, and for as long, as one URL is tried."""
        with self._gate(host) as gate:
            return gate.refusals > max(1, self._site.fetch_retries) and gate.seconds_refusing >= self._patience

    def share(self) -> None:
        """To be called every SHARING_SECONDS: takes this worker's share of each host, and leaves the idle ones."""
        for gate in list(self._gates.values()):
            if not self._leave_if_idle(gate):
                self._share(gate)

    def close(self) -> None:
        self._closed.set()

    @contextmanager
    def _gate(self, host: str) -> Iterator[_Gate]:
        self._check_open()
        with self._lock:
            gate = self._gates.get(host) or self._gates.setdefault(host, _Gate(host))
            gate.users += 1
        try:
            if not gate.is_registered:
                self._share(gate)
            yield gate
        finally:
            with self._lock:
                gate.users -= 1
                gate.last_used = time.monotonic()

    def _await_start(self, gate: _Gate) -> None:
        with gate.queue:
            while gate.delay or gate.is_paused:
                self._check_open()
                with self._engine.begin() as connection:
                    wait = SQL.start_request(connection, host=gate.host, delay=gate.delay).scalar_one()
                if wait <= 0:
                    break
                self._closed.wait(wait)
        self._check_open()

    def _share(self, gate: _Gate) -> None:
        visitor = {"host": gate.host, "worker_id": self._worker.id}
        delay = max(self._site.delay, self._crawl_delays.get(gate.host, 0))
        with gate.sharing, self._engine.begin() as connection:
            host = SQL.lock_host(connection, host=gate.host).one()
            gate.is_paused, gate.refusals, gate.seconds_refusing = host.is_paused, host.refusals, host.seconds_refusing
            SQL.visit(connection, **visitor, delay=delay, concurrency=self._site.concurrency)
            share = SQL.fair_share(connection, **visitor, rotation=_ROTATION_SECONDS).one_or_none()
            if share is None:
                raise LeaseLost(f"site {self._site.name} was removed while it was being crawled")
            with gate.changed:
                gate.lanes, gate.delay, gate.is_registered = share.lanes, share.delay, True
                held = max(gate.lanes, gate.open)  # A lane is given up only once its request has ended.
                gate.changed.notify_all()
            SQL.hold_lanes(connection, **visitor, lanes=held)

    def _leave_if_idle(self, gate: _Gate) -> bool:
        with self._lock:
            if gate.users or time.monotonic() - gate.last_used < SHARING_SECONDS:
                return False
            del self._gates[gate.host]
            with self._engine.begin() as connection:
                SQL.leave(connection, host=gate.host, worker_id=self._worker.id)
        return True

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise CancelledError
