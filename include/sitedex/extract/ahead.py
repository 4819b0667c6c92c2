"""Reads new pages while fetch waits for a slow host.

A page that has been read before waits for the end of fetch, because the brake on mass changes must judge it first.
That brake still stops a new page, which then only waits in another stage.
"""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sitedex.extract.stage import Page, parser_pool, read_batches
from sitedex.job import JobKind
from sitedex.store.queries import Queries
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import Run
from sitedex.store.state.workers import Worker, staged

SQL = Queries(__file__)
_SECONDS_WORTH_PARSERS = 3.0  # After a shorter fetch, extract takes over fetch's processes.
_PAUSE_SECONDS = 0.5


@contextmanager
def reading_ahead(run: Run) -> Iterator[None]:
    """Reads in a thread for as long as the block lasts. An error in the block ends the reading at once."""
    # A topic's results would depend on timing, and a task of Airflow has only one worker at a time.
    if run.job.kind is not JobKind.CRAWL or run.context.task.task_id:
        yield
        return
    has_ended = threading.Event()
    with ThreadPoolExecutor(1) as thread, parser_pool(run.site) as parsers:
        read = staged(Stage.EXTRACT)(lambda worker: read_batches(worker, parsers, _new_pages(worker, has_ended)))
        reading = thread.submit(lambda: has_ended.wait(_SECONDS_WORTH_PARSERS) or read(run))
        try:
            yield
        finally:
            has_ended.set()
        reading.result()


def _new_pages(worker: Worker, has_ended: threading.Event) -> Iterator[Sequence[Page]]:
    with worker.run.engine.connect() as connection:
        last_read = SQL.last_read_page(connection, site_id=worker.run.site_id).scalar() or 0
    while not has_ended.is_set():
        with worker.run.engine.begin() as connection:
            batch = worker.claim(connection, after_id=last_read)
        if batch:
            yield batch
        has_ended.wait(_PAUSE_SECONDS)
