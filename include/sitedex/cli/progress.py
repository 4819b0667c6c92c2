"""Live progress, read from the database, so that it looks the same with Airflow and without."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from sitedex.cli.console import messages
from sitedex.report.summary import StageProgress, progress

_TERMINAL_SECONDS = 0.5
_PIPE_SECONDS = 10
_REST_TO_WORK = 50  # Counting a large crawl takes time, which must stay a small share of the database's.


@contextmanager
def showing_progress(engine: Engine, site: str) -> Iterator[None]:
    if not messages.is_terminal:
        with _polling(engine, site, _PIPE_SECONDS, lambda stages: messages.print(_line(site, stages))):
            yield
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=messages, transient=True, refresh_per_second=4) as bars:
        rows = [bars.add_task(f"{site}  {stage:7}", total=None) for stage in ("fetch", "extract", "clean", "load")]

        def draw(stages: list[StageProgress]) -> None:
            for row, stage in zip(rows, stages, strict=True):
                bars.update(row, completed=stage.done, total=stage.done + stage.waiting or None)

        with _polling(engine, site, _TERMINAL_SECONDS, draw):
            yield


def _line(site: str, stages: list[StageProgress]) -> str:
    begun = [f"{each.stage} {each.done:,}/{each.done + each.waiting:,}" for each in stages if each.done or each.waiting]
    return f"{site}: {', '.join(begun) or 'starting'}"


@contextmanager
def _polling(engine: Engine, site: str, seconds: float, show: Callable[[list[StageProgress]], None]) -> Iterator[None]:
    ended = threading.Event()

    def poll() -> None:
        rest = seconds
        while not ended.wait(rest):
            start = time.monotonic()
            with suppress(DBAPIError):  # The crawl itself will tell of it.
                show(progress(engine, site))
            rest = max(seconds, (time.monotonic() - start) * _REST_TO_WORK)

    thread = threading.Thread(target=poll, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
