"""Threads that work through claimed URLs, host by host, so that a slow host holds up no other."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor

from sitedex.fetch.result import Answer, Claim

MAX_THREADS = 128  # Not counting the spare ones.
_BYTES_WORTH_A_COMMIT = 8_000_000


class Lanes:
    def __init__(self, visit: Callable[[Claim], Answer], per_host: int, spare: int = 0) -> None:
        """A host's `spare` threads wait for their turn, to send its next request while others read their pages."""
        self._visit = visit
        self._per_host = per_host + spare
        self._few_waiting = per_host - spare
        self._threads = ThreadPoolExecutor(MAX_THREADS * self._per_host // per_host, thread_name_prefix="fetch")
        self._waiting: defaultdict[str, deque[Claim]] = defaultdict(deque)
        self._running: Counter[str] = Counter()
        self._unanswered: Counter[str] = Counter()
        self._answers: list[tuple[Claim, Answer]] = []
        self._bytes = 0
        self._error: Exception | None = None
        self._lock = threading.Lock()
        self._needs_attention = threading.Event()

    @property
    def backlog(self) -> Counter[str]:
        """For each host, the URLs whose answers have not been collected."""
        return +self._unanswered

    def add(self, claims: Iterable[Claim]) -> None:
        with self._lock:
            for claim in claims:
                self._waiting[claim.host].append(claim)
                self._unanswered[claim.host] += 1
                if self._running[claim.host] < self._per_host:
                    self._running[claim.host] += 1
                    self._threads.submit(self._work_through, claim.host)

    def collect(self, patience: float) -> list[tuple[Claim, Answer]]:
        """The answers so far. It waits, to make the batch larger, until a host is about to run out of work."""
        self._needs_attention.wait(patience)
        with self._lock:
            if self._error:
                raise self._error
            answers, self._answers, self._bytes = self._answers, [], 0
            self._needs_attention.clear()
        self._unanswered -= Counter(claim.host for claim, _ in answers)
        return answers

    def stop(self, *, wait: bool) -> None:
        with self._lock:
            self._waiting.clear()
        self._threads.shutdown(wait=wait, cancel_futures=True)

    def _work_through(self, host: str) -> None:
        try:
            while claim := self._next(host):
                self._deliver(claim, self._visit(claim))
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

    def _deliver(self, claim: Claim, answer: Answer) -> None:
        with self._lock:
            self._answers.append((claim, answer))
            self._bytes += len((answer.landing or answer).body or b"")
            if len(self._waiting[claim.host]) < self._few_waiting or self._bytes > _BYTES_WORTH_A_COMMIT:
                self._needs_attention.set()
