"""Threads that work through claimed URLs, host by host, so that a slow host holds up no other."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor

from sitedex.fetch.host_limits import HostLimits
from sitedex.fetch.result import Claim, FetchResult
from sitedex.store.state.frontier import Role

MAX_THREADS = 128  # Not counting the spare ones.
_BYTES_WORTH_A_COMMIT = 8_000_000
_BYTES_OF_AN_ENTRY = 250  # The memory that one entry of a sitemap takes.


class HostQueues:
    def __init__(self, fetch_url: Callable[[Claim], FetchResult], limits: HostLimits) -> None:
        self._fetch_url = fetch_url
        self._per_host = limits.concurrency + limits.spare_threads
        self._low_water_mark = limits.concurrency - limits.spare_threads
        self._threads = ThreadPoolExecutor(
            MAX_THREADS * self._per_host // limits.concurrency, thread_name_prefix="fetch"
        )
        self._waiting: defaultdict[str, deque[Claim]] = defaultdict(deque)
        self._running: Counter[str] = Counter()
        self._hosts_in_a_listing: set[str] = set()
        self._uncollected: Counter[str] = Counter()
        self._results: list[tuple[Claim, FetchResult]] = []
        self._bytes = 0
        self._error: Exception | None = None
        self._lock = threading.Condition()
        self._batch_is_ready = threading.Event()

    @property
    def backlog(self) -> Counter[str]:
        """For each host, the number of URLs whose results have not been collected."""
        return +self._uncollected

    def add(self, claims: Iterable[Claim]) -> None:
        with self._lock:
            for claim in claims:
                self._waiting[claim.host].append(claim)
                self._uncollected[claim.host] += 1
                if self._running[claim.host] < self._per_host:
                    self._running[claim.host] += 1
                    self._threads.submit(self._work_through, claim.host)
            self._lock.notify_all()

    def put_last_first(self, host: str, count: int) -> None:
        """Moves the host's last URLs to the front of its queue, unless they have failed before."""
        with self._lock:
            waiting = self._waiting.get(host, deque())
            for claim in [claim for claim in waiting if not claim.attempts][-count:]:
                waiting.remove(claim)
                waiting.appendleft(claim)

    def collect(self, timeout: float) -> list[tuple[Claim, FetchResult]]:
        """The results so far. To make the batch larger, it waits until a host is about to run out of URLs."""
        self._batch_is_ready.wait(timeout)
        with self._lock:
            if self._error:
                raise self._error
            results, self._results, self._bytes = self._results, [], 0
            self._batch_is_ready.clear()
            self._lock.notify_all()
        self._uncollected -= Counter(claim.host for claim, _ in results)
        return results

    def stop(self, *, wait: bool) -> None:
        with self._lock:
            self._waiting.clear()
            self._lock.notify_all()
        self._threads.shutdown(wait=wait, cancel_futures=True)

    def _work_through(self, host: str) -> None:
        try:
            while claim := self._next(host):
                self._deliver(claim, self._fetch_url(claim))
        except CancelledError:
            pass
        except Exception as error:  # noqa: BLE001 - `collect` raises it in the stage's own thread.
            self._error = error
            self._batch_is_ready.set()

    def _next(self, host: str) -> Claim | None:
        with self._lock:
            self._lock.wait_for(lambda: self._startable(host) or not self._waiting[host])
            if claim := self._startable(host):
                self._waiting[host].remove(claim)
                if claim.role is Role.LISTING:
                    self._hosts_in_a_listing.add(host)
                return claim
            del self._waiting[host]
            self._running -= Counter([host])
            return None

    def _startable(self, host: str) -> Claim | None:
        """The host's next URL. To bound memory, none starts while many results wait, nor two sitemaps at once."""
        if self._bytes > _BYTES_WORTH_A_COMMIT:
            return None
        takes_listings = host not in self._hosts_in_a_listing
        return next((claim for claim in self._waiting[host] if takes_listings or claim.role is not Role.LISTING), None)

    def _deliver(self, claim: Claim, result: FetchResult) -> None:
        with self._lock:
            self._results.append((claim, result))
            if claim.role is Role.LISTING:
                self._hosts_in_a_listing.remove(claim.host)
                self._lock.notify_all()
            end = result.target or result
            self._bytes += len(end.listing.entries) * _BYTES_OF_AN_ENTRY if end.listing else len(end.body or b"")
            if len(self._waiting[claim.host]) < self._low_water_mark or self._bytes > _BYTES_WORTH_A_COMMIT:
                self._batch_is_ready.set()
