"""A cache with expiry. One thread computes a missing value while the others wait for it."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

Value = TypeVar("Value")
_HOSTS_REMEMBERED = 2000


@dataclass
class _Entry(Generic[Value]):
    lock: threading.Lock = field(default_factory=threading.Lock)
    expires: float = float("-inf")
    value: Value = field(init=False)


class Memo(Generic[Value]):
    def __init__(self, lifetime: Callable[[Value], float] = lambda _: float("inf")) -> None:
        self._lifetime = lifetime
        self._entry: Callable[[Hashable], _Entry[Value]] = lru_cache(_HOSTS_REMEMBERED)(lambda _: _Entry())
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock:
            entry = self._entry(key)
        with entry.lock:
            if entry.expires < time.monotonic():
                entry.value = compute()
                entry.expires = time.monotonic() + self._lifetime(entry.value)
            return entry.value
