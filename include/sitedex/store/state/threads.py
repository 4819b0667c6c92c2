"""Lets one worker do a stage in several threads. That uses more cores where most of the work is PostgreSQL's."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from sitedex.store.queries import Queries
from sitedex.store.state import workers
from sitedex.store.state.workers import Worker

SQL = Queries(__file__)


def work_in_threads(worker: Worker, work: Callable[[Worker], None], most_threads: int) -> None:
    """Each thread claims its own batches, under the worker's one lease."""
    count = min(most_threads, _batches_at_once(worker, most_threads)) if most_threads > 1 else 1
    if count <= 1:
        return work(worker)
    threads = ThreadPoolExecutor(count)
    try:
        for future in as_completed([threads.submit(work, worker) for _ in range(count)]):
            future.result()
    finally:
        threads.shutdown(wait=False)  # After an error the lease ends, and that stops the others.


def _batches_at_once(worker: Worker, most: int) -> int:
    with worker.run.engine.connect() as connection:
        waiting = SQL.next_pages(
            connection, site_id=worker.run.site_id, stage=worker.stage.value, pages=most * workers.BATCH_PAGES
        ).one()
    if waiting.claims >= workers.MAX_CLAIMS - 1:  # A page's last try is made alone.
        return 1
    return math.ceil(max(int(waiting.pages) / workers.BATCH_PAGES, int(waiting.bytes) / workers.BATCH_BYTES))
