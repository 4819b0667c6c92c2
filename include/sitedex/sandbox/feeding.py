"""Keeps a pool's children busy while the task stores their results."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def as_completed(work: Callable[[Item], Result], items: Iterable[Item], at_once: int) -> Iterator[tuple[Item, Result]]:
    """Does the work in threads. It keeps only a few items ahead of the caller, so that texts cannot pile up."""
    waiting, threads = iter(items), ThreadPoolExecutor(at_once)
    try:
        started = {threads.submit(work, item): item for item in islice(waiting, 2 * at_once)}
        while started:
            for future in wait(started, return_when=FIRST_COMPLETED).done:
                started |= {threads.submit(work, item): item for item in islice(waiting, 1)}
                yield started.pop(future), future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # Closing the pool ends the calls that are under way.
