"""Live progress, read from the database, so that it looks the same with Airflow and without."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Group
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Column, Table
from rich.text import Text
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from sitedex.cli.console import messages
from sitedex.status.summary import StageProgress, embedding_progress, open_crawl, progress

_TERMINAL_SECONDS = 0.5
_PIPE_SECONDS = 10
_PAUSE_FACTOR = 50  # Pause this many times longer than the query took, so that large crawls are not slowed.


@contextmanager
def showing_progress(engine: Engine, site: str) -> Iterator[None]:
    if not messages.is_terminal:
        with _polling(engine, site, _PIPE_SECONDS, lambda stages: messages.print(_line(site, stages))):
            yield
        return
    spinner = Spinner("dots", Text(f"{site}: starting"), style="cyan")
    with Live(spinner, console=messages, transient=True, refresh_per_second=8) as live:

        def draw(stages: list[StageProgress]) -> None:
            if stages:
                spinner.update(text=Text(site, "bold"))
                live.update(Group(spinner, _bars(stages)))

        with _polling(engine, site, _TERMINAL_SECONDS, draw):
            yield


def _stages(engine: Engine, site: str) -> list[StageProgress]:
    if (summary := open_crawl(engine, site)) is None:
        return []
    now = progress(engine, summary)
    others = StageProgress("sitemaps and link checks", now.summary.other_requests, now.queued_other_requests)
    embedding = embedding_progress(engine, site)
    return now.stages[1:] + ([others] if others.waiting else []) + ([embedding] if embedding else [])


def _bars(stages: list[StageProgress]) -> Padding:
    grid = Table.grid("stage", "bar", Column(justify="right"), padding=(0, 2))
    for each in stages:
        total = each.done + each.waiting
        grid.add_row(each.stage, ProgressBar(total or 1, each.done, width=40), _fraction(each) if total else "")
    return Padding.indent(grid, 2)


def _line(site: str, stages: list[StageProgress]) -> str:
    begun = [f"{each.stage} {_fraction(each)}" for each in stages if each.done or each.waiting]
    return f"{site}: {', '.join(begun) or 'starting'}"


def _fraction(stage: StageProgress) -> str:
    return f"{stage.done:,}/{stage.done + stage.waiting:,}"


@contextmanager
def _polling(engine: Engine, site: str, seconds: float, show: Callable[[list[StageProgress]], None]) -> Iterator[None]:
    ended = threading.Event()

    def poll() -> None:
        pause = seconds
        while not ended.wait(pause):
            start = time.monotonic()
            with suppress(DBAPIError):  # The crawl itself reports database errors.
                show(_stages(engine, site))
            pause = max(seconds, (time.monotonic() - start) * _PAUSE_FACTOR)

    thread = threading.Thread(target=poll, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
