"""Threads that work through claimed URLs, host by host, so that a slow host holds up no other."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor

from sitedex.fetch.result import Claim, FetchResult

MAX_THREADS = 128  # Not counting the spare ones.
_BYTES_WORTH_A_COMMIT = 8_000_000


class HostQueues:
    def __init__(self, fetch_url: Callable[[Claim], FetchResult], per_host: int, spare: int = 0) -> None:
        """A host's `spare` threads wait for their turn, to send its next request while others read their pages."""
        self._fetch_url = fetch_url
        self._per_host = per_host + spare
        self._few_waiting = per_host - spare
        self._threads = ThreadPoolExecutor(MAX_THREADS * self._per_host // per_host, thread_name_prefix="fetch")
        self._waiting: defaultdict[str, deque[Claim]] = defaultdict(deque)
        self._running: Counter[str] = Counter()
        self._uncollected: Counter[str] = Counter()
        self._results: list[tuple[Claim, FetchResult]] = []
        self._bytes = 0
        self._error: Exception | None = None
        self._lock = threading.Lock()
        self._needs_attention = threading.Event()

    @property
    def backlog(self) -> Counter[str]:
        """For each host, the URLs whose answers have not been collected."""
        return +self._uncollected

    def add(self, claims: Iterable[Claim]) -> None:
        with self._lock:
            for claim in claims:
                self._waiting[claim.host].append(claim)
                self._uncollected[claim.host] += 1
                if self._running[claim.host] < self._per_host:
                    self._running[claim.host] += 1
                    self._threads.submit(self._work_through, claim.host)

    def collect(self, patience: float) -> list[tuple[Claim, FetchResult]]:
        """The answers so far. It waits, to make the batch larger, until a host is about to run out of work."""
        self._needs_attention.wait(patience)
        with self._lock:
            if self._error:
                raise self._error
            results, self._results, self._bytes = self._results, [], 0
            self._needs_attention.clear()
        self._uncollected -= Counter(claim.host for claim, _ in results)
        return results

    def stop(self, *, wait: bool) -> None:
        with self._lock:
            self._waiting.clear()
        self._threads.shutdown(wait=wait, cancel_futures=True)

    def _work_through(self, host: str) -> None:
        try:
            while claim := self._next(host):
                self._deliver(claim, self._fetch_url(claim))
        except CancelledError:
            pass
        except Exception as error:  # noqa: BLE001 - `collect` raises it in the stage's own thread.
            self._error = error
            self._needs_attention.set()

    def _next(self, host: str) -> Claim | None:
        with self._lock:
            if self._waiting[host]:
                return self._waiting[host].popleft()
            del self._waiting[host]
            self._running -= Counter([host])
            return None

    def _deliver(self, claim: Claim, result: FetchResult) -> None:
        with self._lock:
            self._results.append((claim, result))
            self._bytes += len((result.landing or result).body or b"")
            if len(self._waiting[claim.host]) < self._few_waiting or self._bytes > _BYTES_WORTH_A_COMMIT:
                self._needs_attention.set()
