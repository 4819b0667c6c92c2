"""Remembers what is known of each host, for all the threads of a task."""

import math
from collections.abc import Callable, Hashable
from threading import Condition
from typing import ParamSpec, TypeVar

from cachetools import TLRUCache, cached

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
_HOSTS_REMEMBERED = 2000


def memoized(
    function: Callable[Arguments, Value],
    key: Callable[..., Hashable],
    lifetime: Callable[[Value], float] = lambda _: math.inf,
) -> Callable[Arguments, Value]:
    """Keeps each result for `lifetime` seconds. While one thread computes a key's value, the others wait for it."""
    cache = TLRUCache[Hashable, Value](_HOSTS_REMEMBERED, lambda _, value, now: now + lifetime(value))
    return cached(cache, key, condition=Condition())(function)
