"""Facts about a host, each worked out by one thread while the others wait for it."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

Fact = TypeVar("Fact")
_HOSTS_REMEMBERED = 2000


@dataclass
class _Entry(Generic[Fact]):
    lock: threading.Lock = field(default_factory=threading.Lock)
    expires: float = float("-inf")
    fact: Fact = field(init=False)


class Memo(Generic[Fact]):
    def __init__(self, lifetime: Callable[[Fact], float] = lambda _: float("inf")) -> None:
        self._lifetime = lifetime
        self._entry: Callable[[Hashable], _Entry[Fact]] = lru_cache(_HOSTS_REMEMBERED)(lambda _: _Entry())
        self._lock = threading.Lock()

    def get(self, key: Hashable, find_out: Callable[[], Fact]) -> Fact:
        with self._lock:
            entry = self._entry(key)
        with entry.lock:
            if entry.expires < time.monotonic():
                entry.fact = find_out()
                entry.expires = time.monotonic() + self._lifetime(entry.fact)
            return entry.fact
