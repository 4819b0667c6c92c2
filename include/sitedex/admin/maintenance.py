"""Deletes expired rows. Each batch is a transaction of its own, so a crawl never waits long for its site's lock."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, Engine

from sitedex.store.queries import Queries, Query
from sitedex.store.state.runs import lock_site
from sitedex.store.transitions import redoing

SQL = Queries(__file__)
BATCH_SIZE = 500


@dataclass(frozen=True)
class Retention:
    lineage: timedelta
    staging: timedelta
    requests: timedelta
    changes: timedelta


def trim(engine: Engine, retention: Retention) -> dict[str, int]:
    """Returns how many rows of each kind were deleted."""
    counts: Counter[str] = Counter()
    with engine.begin() as connection:
        SQL.note_readers(connection)
        site_ids = SQL.sites(connection).scalars().all()
    for site_id in site_ids:
        counts.update(_trim_pages(engine, site_id, retention))
        counts["workers"] += sum(_in_batches(engine, SQL.delete_workers, site_id=site_id))
    counts["requests"] = sum(_in_batches(engine, SQL.delete_requests, age=retention.requests))
    counts["changes"] = sum(_delete_changes(engine, retention.changes))
    counts["visitors"] = sum(_in_batches(engine, SQL.delete_visitors))
    counts["hosts"] = sum(_delete_hosts(engine))
    return dict(+counts)


def next_pages(connection: Connection, site_id: int, after: int) -> list[int]:
    """The ids of the site's next batch of pages, in rising order."""
    return list(SQL.next_pages(connection, site_id=site_id, after=after, limit=BATCH_SIZE).scalars())


def _trim_pages(engine: Engine, site_id: int, retention: Retention) -> Counter[str]:
    counts: Counter[str] = Counter()
    with engine.connect() as connection:
        stalled = SQL.stalled_crawl(connection, site_id=site_id, age=retention.staging).scalar()
    page_ids = [0]
    while True:
        with engine.begin() as connection:
            lock_site(connection, site_id)
            page_ids = next_pages(connection, site_id, after=page_ids[-1])
            if not page_ids:
                return counts
            counts["events"] += SQL.delete_events(connection, page_ids=page_ids, age=retention.lineage).rowcount
            counts["staged"] += SQL.drop_leftovers(connection, page_ids=page_ids).rowcount
            if stalled:
                counts["staged"] += redoing.rewind_stalled(connection, page_ids=page_ids, crawl_id=stalled).rowcount


def _in_batches(engine: Engine, delete: Query, site_id: int | None = None, **parameters: object) -> Iterator[int]:
    deleted = BATCH_SIZE
    while deleted == BATCH_SIZE:
        with engine.begin() as connection:
            if site_id:
                lock_site(connection, site_id)
            deleted = delete(connection, site_id=site_id, limit=BATCH_SIZE, **parameters).rowcount
        yield deleted


def _delete_changes(engine: Engine, age: timedelta) -> Iterator[int]:
    with engine.connect() as connection:
        names = SQL.sites_in_the_feed(connection).scalars().all()
    for name in names:
        with engine.begin() as connection:
            deleted = SQL.delete_changes(connection, site=name, age=age).scalar_one()
        yield deleted


def _delete_hosts(engine: Engine) -> Iterator[int]:
    """Locks the hosts first, so that the delete sees any worker that has just arrived."""
    while True:
        with engine.begin() as connection:
            names = list(SQL.lock_idle_hosts(connection, limit=BATCH_SIZE).scalars())
            if not names:
                return
            deleted = SQL.delete_hosts(connection, names=names).rowcount
        yield deleted
