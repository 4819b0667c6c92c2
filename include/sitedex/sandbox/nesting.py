"""Lets a parser hand one step to a child of its own, so that a hang or a crash costs only that step."""

import resource
from collections.abc import Callable
from functools import cache

from sitedex.sandbox.child import Arguments, Result, own_deadline
from sitedex.sandbox.pool import ParserPool


def call_in_own_child(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """The step gets the caller's limits on time and memory. Outside a pool's child there are none, so it runs here."""
    with own_deadline() as timeout:
        return function(*arguments) if timeout is None else _pool(timeout).call(function, *arguments)


@cache
def _pool(timeout: float) -> ParserPool:
    """It is never closed: its child keeps its libraries loaded, and ends with this process."""
    return ParserPool(1, timeout, resource.getrlimit(resource.RLIMIT_DATA)[0])
