"""Leases. A stage claims a batch, works, and commits; if it dies, the batch is free again within seconds."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Row
from sqlalchemy.event import listen, remove
from sqlalchemy.exc import DBAPIError

from sitedex.config import LEASE_SECONDS
from sitedex.errors import UsageError
from sitedex.reasons import Reason, Rejected
from sitedex.store.locks import lock_documents
from sitedex.store.queries import Queries, records
from sitedex.store.state.lineage import Event, Stage, write_events
from sitedex.store.state.runs import Run, lock_site
from sitedex.store.transitions import leasing, progress

SQL = Queries(__file__)
MAX_CLAIMS = 3
BATCH_PAGES = 250
BATCH_BYTES = 16_000_000
PART_CHARACTERS = 2_000_000
POLL_SECONDS = 0.25

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class LeaseLost(Exception):
    """The worker was cut off from the database, so its pages are for others to take over."""


class Worker:
    """One try of one task: the owner of leases, and the author of lineage."""

    def __init__(self, run: Run, stage: Stage, worker_id: int) -> None:
        self.run = run
        self.stage = stage
        self.id = worker_id
        self.counts: Counter[str] = Counter()
        self.has_lost_a_connection = False

    @contextmanager
    def transaction(self, *, changes_documents: bool = False) -> Iterator[Connection]:
        """A transaction that holds the site's lock. Raises LeaseLost if the worker's lease has ended."""
        with self.run.engine.begin() as connection:
            if changes_documents:
                lock_documents(connection, self.run.site_id)
                self.sign_changes(connection)
            self.lock_site(connection)
            yield connection

    def sign_changes(self, connection: Connection) -> None:
        """The change feed names this crawl for each document that the transaction changes."""
        SQL.sign_changes(connection, crawl_id=self.run.crawl_id)

    def lock_site(self, connection: Connection) -> None:
        lock_site(connection, self.run.site_id)
        self.check_lease(connection)

    def check_lease(self, connection: Connection) -> None:
        self.check_connections()
        if not SQL.is_alive(connection, id=self.id).scalar():
            raise LeaseLost("this task lost its lease, so another will redo its last batch")

    def check_connections(self) -> None:
        """A broken connection, in any thread, may mean that the server crashed and lost this worker's last commits."""
        if self.has_lost_a_connection:
            raise LeaseLost("this task lost a connection to the database, so another will redo its last batch")

    def still_held(self, connection: Connection, page_ids: Collection[int]) -> set[int]:
        """The pages that this worker still holds. A takedown or a new job may have taken some away."""
        return set(SQL.held(connection, worker_id=self.id).scalars()).intersection(page_ids)

    def record(self, connection: Connection, events: Sequence[Event], stage: Stage | None = None) -> None:
        stage = stage or self.stage
        write_events(connection, self.id, stage, events)
        if stage is self.stage:
            self.counts.update(event.outcome for event in events)

    def advance(self, connection: Connection, events: Sequence[Event], to: Stage | None) -> None:
        """Records the events and hands their pages on. A page whose event has a reason goes no further."""
        if events:
            progress.advance(connection, stage=to and to.value, events=records(events))
            self.record(connection, events)

    def batches(self) -> Iterator[Sequence[Row[Any]]]:
        """Claims batches of this stage's pages. Also waits for other workers' pages, since those workers may die."""
        while True:
            with self.run.engine.begin() as connection:
                batch = self.claim(connection)
                if not (batch or self.has_pages(connection, self.stage)):
                    return
                # A page's last try is made alone, so that other pages do not fail with it.
                batch = batch or self.claim(connection, is_last_try=True)
            if batch:
                yield batch
            elif self.stage_is_done():
                return
            else:
                time.sleep(POLL_SECONDS)

    def claim(self, connection: Connection, *, after_id: int = 0, is_last_try: bool = False) -> Sequence[Row[Any]]:
        return leasing.claim_batch(
            connection,
            site_id=self.run.site_id,
            stage=self.stage.value,
            worker_id=self.id,
            after_id=after_id,
            pages=1 if is_last_try else BATCH_PAGES,
            bytes=BATCH_BYTES,
            claims=MAX_CLAIMS if is_last_try else MAX_CLAIMS - 1,
        ).all()

    def stage_is_done(self) -> bool:
        """If it is not, this frees the pages of dead workers, so that the next claim may get them."""
        with self.run.engine.connect() as connection:
            if not self.has_pages(connection, self.stage):
                return True
        with self.transaction() as connection:
            self.free_pages_of_the_dead(connection)
        return False

    def has_pages(self, connection: Connection, stage: Stage) -> bool:
        return bool(SQL.has_pages(connection, site_id=self.run.site_id, stage=stage.value).scalar())

    def free_pages_of_the_dead(self, connection: Connection) -> None:
        for page in leasing.release_expired(connection, site_id=self.run.site_id).all():
            if page.claims >= MAX_CLAIMS:
                events = [Event.of_rejection(page.id, Rejected(Reason.WORKER_LOST))]
                progress.advance(connection, stage=None, events=records(events))
                self.record(connection, events, Stage(page.stage))


def in_parts(results: Iterable[tuple[int, Result]], length: Callable[[Result], int]) -> Iterator[dict[int, Result]]:
    """Splits a batch by text length. Batches are claimed by download size, but a small file may hold much text."""
    part, characters = {}, 0
    for page_id, result in results:
        part[page_id] = result
        characters += length(result)
        if characters >= PART_CHARACTERS:
            yield part
            part, characters = {}, 0
    if part:
        yield part


def staged(stage: Stage) -> Callable[[Callable[[Worker], None]], Callable[[Run], dict[str, int]]]:
    """Turns a function into a stage, which takes a run, works under a lease, and logs and returns its counts."""

    def decorate(work: Callable[[Worker], None]) -> Callable[[Run], dict[str, int]]:
        @wraps(work)
        def run_stage(run: Run) -> dict[str, int]:
            worker = _register(run, stage)
            if worker is None:
                log.info("%s: nothing to do, because crawl %d has ended", stage, run.crawl_id)
                return {}
            with _leased(worker):
                work(worker)
            return {str(outcome): count for outcome, count in (+worker.counts).items()}

        return run_stage

    return decorate


@contextmanager
def _leased(worker: Worker) -> Iterator[None]:
    def note_lost_connection(*_: object) -> None:
        worker.has_lost_a_connection = True

    listen(worker.run.engine, "invalidate", note_lost_connection)
    ended = threading.Event()
    threading.Thread(target=_renew, args=(worker, ended), daemon=True).start()
    try:
        yield
    except BaseException as error:
        with suppress(DBAPIError):  # Then the lease expires by itself.
            _unregister(worker)
        if _follows_ctrl_c(error):
            raise KeyboardInterrupt from None
        raise
    else:
        _unregister(worker)
        worker.check_connections()
    finally:
        ended.set()
        remove(worker.run.engine, "invalidate", note_lost_connection)
        counts = ", ".join(f"{count:,} {outcome}" for outcome, count in (+worker.counts).most_common())
        log.info("%s: %s", worker.stage, counts or "nothing to do")


def release_workers(engine: Engine, request_id: str) -> None:
    """Ends the leases of the DAG run that took this job. Call it once that run's process has ended."""
    with engine.begin() as connection:
        for worker in SQL.workers_of_request(connection, request_id=request_id).all():
            lock_site(connection, worker.site_id)
            leasing.release(connection, id=worker.id)


def _register(run: Run, stage: Stage) -> Worker | None:
    task = run.context.task
    identity = {"run_id": run.id, "task_id": task.task_id, "map_index": task.map_index}
    with run.engine.begin() as connection:
        lock_site(connection, run.site_id)
        if (name := SQL.site_of_open_crawl(connection, crawl_id=run.crawl_id).scalar()) is None:
            return None
        if name != run.site.name:
            raise UsageError(f"site {run.site.name!r} has been renamed to {name!r}; a crawl under that name goes on")
        if task.task_id:
            SQL.expire_earlier_tries(connection, **identity)
        enlisted = SQL.enlist(
            connection,
            **identity,
            site_id=run.site_id,
            stage=stage.value,
            try_number=task.try_number,
            seconds=LEASE_SECONDS,
        ).one()
        worker = Worker(run, stage, enlisted.id)
        if enlisted.follows_the_dead:
            worker.free_pages_of_the_dead(connection)
        SQL.wait_for_the_disk(connection)  # Otherwise, after a crash, another worker could get this id.
    return worker


def _follows_ctrl_c(error: BaseException) -> bool:
    """Ctrl-C during a query makes the rollback fail too, and that error hides the KeyboardInterrupt."""
    earlier = error.__context__
    return earlier is not None and (isinstance(earlier, KeyboardInterrupt) or _follows_ctrl_c(earlier))


def _unregister(worker: Worker) -> None:
    with worker.run.engine.begin() as connection:
        lock_site(connection, worker.run.site_id)
        leasing.release(connection, id=worker.id)
        SQL.wait_for_the_disk(connection)  # Airflow will now be told that the work is done.


def _renew(worker: Worker, ended: threading.Event) -> None:
    while not ended.wait(LEASE_SECONDS / 5):
        with suppress(DBAPIError), worker.run.engine.begin() as connection:  # The next renewal may succeed.
            SQL.renew(connection, id=worker.id, seconds=LEASE_SECONDS)
