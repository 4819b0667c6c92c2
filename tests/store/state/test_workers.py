"""Leases, and the runs that hold them."""

import logging
from dataclasses import replace

import pytest
from sqlalchemy.exc import OperationalError

from sitedex.job import Addition, Job, JobKind
from sitedex.store.state import workers
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.runs import Task, open_run, store_job, take_job
from sitedex.store.state.workers import LeaseLost, staged
from sitedex.store.transitions import leasing
from tests.support.command import wait_until
from tests.support.index import rows_read
from tests.support.interruptions import leases
from tests.support.stage_task import run_of


@pytest.fixture
def task(index):
    """Runs a function as a clean task, with five pages waiting for that stage."""

    def run(work, **identity):
        return staged(Stage.CLEAN)(work)(run_of(index.engine, index.settings, Stage.CLEAN, **identity))

    first = run_of(index.engine, index.settings, Stage.DISCOVER)
    index.sql(
        "insert into sitedex.page (site_id, crawl_id, url, host, role, found_via, depth, status, stage, size_bytes)"
        " select %s, %s, '/p' || n, 'host', 'page', 'start', 0, 'queued', 'clean', 10 from generate_series(1, 5) as n",
        first.site_id,
        first.crawl_id,
    )
    return run


def commit(worker, batch):
    with worker.transaction() as connection:
        worker.advance(connection, [Event(page.id, "cleaned") for page in batch], to=Stage.LOAD)


def commit_all(worker):
    for batch in worker.batches():
        commit(worker, batch)


def test_a_stage_returns_its_counts_and_ends_its_log_with_them(task, caplog):
    with caplog.at_level(logging.INFO, "sitedex"):
        assert task(commit_all) == {"cleaned": 5}
        assert task(commit_all) == {}
    assert caplog.messages == ["clean: 5 cleaned", "clean: nothing to do"]


@pytest.mark.parametrize(
    ("limit", "value", "sizes"),
    [("BATCH_PAGES", 2, [2, 2, 1]), ("BATCH_BYTES", 25, [3, 2]), ("BATCH_BYTES", 1, [1] * 5)],
)
def test_batches_are_bounded_but_never_empty(task, monkeypatch, limit, value, sizes):
    monkeypatch.setattr(workers, limit, value)
    seen = []

    def work(worker):
        for batch in worker.batches():
            seen.append(len(batch))
            commit(worker, batch)

    task(work)
    assert seen == sizes


@pytest.mark.parametrize("statistics_are_from", ["clean", "extract"])
def test_a_claim_reads_neither_the_finished_pages_nor_all_that_wait(task, index, statistics_are_from):
    index.sql(
        "insert into sitedex.page (site_id, crawl_id, url, host, role, found_via, depth, status, stage)"
        " select site_id, crawl_id, url || '/' || n, host, role, found_via, depth, status, %s"
        " from sitedex.page, generate_series(1, 600) as n",
        statistics_are_from,
    )
    index.sql("analyze sitedex.page")
    index.sql("update sitedex.page set stage = case when id > 1500 then 'clean' end")

    def work(worker):
        claim = {"site_id": worker.run.site_id, "worker_id": worker.id, "pages": 10, "bytes": 1000, "claims": 2}
        with worker.transaction() as connection:
            before = rows_read(connection)
            assert len(leasing.claim_batch(connection, stage="clean", after_id=0, **claim).all()) == 10
            assert rows_read(connection) - before < 50

    task(work)


def test_a_page_claimed_three_times_without_a_result_fails_alone(task, index):
    fatal_batches = []

    def work(worker):
        for batch in worker.batches():
            if any(page.url == "/p3" for page in batch):
                fatal_batches.append(len(batch))
                index.sql("update sitedex.worker set lease_until = now() where id = %s", worker.id)
                task(work, map_index=len(fatal_batches))
                return
            commit(worker, batch)

    task(work)

    assert fatal_batches == [5, 5, 1]
    assert index.state("/p3") == ("failed", "worker_lost")
    outcomes = [(row.url, row.outcome) for row in index.rows("lineage")]
    assert outcomes == [(f"/p{n}", "failed" if n == 3 else "cleaned") for n in range(1, 6)]


def test_pages_handed_back_in_good_order_are_never_given_up(task, index):
    def interrupted(worker):
        next(worker.batches())
        raise KeyboardInterrupt

    for _ in range(workers.MAX_CLAIMS + 1):
        with pytest.raises(KeyboardInterrupt):
            task(interrupted)
        assert leases(index) == (0, 0, 0)
    assert task(commit_all) == {"cleaned": 5}


@pytest.mark.parametrize("successor", [{"try_number": 2}, {"map_index": 1}])
def test_a_worker_that_lost_its_lease_commits_nothing(task, index, successor):
    def slow(worker):
        batch = next(worker.batches())
        if "map_index" in successor:
            index.sql("update sitedex.worker set lease_until = now() where id = %s", worker.id)
        task(commit_all, **successor)
        commit(worker, batch)

    with pytest.raises(LeaseLost):
        task(slow)

    authors = [(row.map_index, row.try_number) for row in index.rows("lineage")]
    assert authors == [(successor.get("map_index", 0), successor.get("try_number", 1))] * 5


def test_a_lease_is_renewed_while_work_goes_on(task, index, monkeypatch):
    monkeypatch.setattr(workers, "LEASE_SECONDS", 1.5)

    def slow(worker):
        batch = next(worker.batches())
        [(first_end,)] = index.sql("select lease_until from sitedex.worker")
        wait_until(lambda: index.sql("select now() > %s", first_end)[0][0])
        assert not worker.stage_is_done()
        commit(worker, batch)

    assert task(slow) == {"cleaned": 5}


def test_a_task_of_a_closed_crawl_does_nothing(task, index):
    index.sql("update sitedex.crawl set status = 'succeeded', finished_at = now()")
    assert task(commit_all) == {}
    assert index.sql("select count(*) from sitedex.crawl") == [(1,)]


def test_runs_join_the_open_crawl_and_may_widen_it(index):
    first = open_run(index.context, Job(site="test", kind=JobKind.ADD, additions=(Addition(index.website.url()),)))
    second = open_run(index.context, Job(site="test"))
    assert first.id != second.id
    assert index.sql("select id, kind from sitedex.crawl") == [(second.crawl_id, "crawl")]


def test_a_stored_request_serves_every_try_of_one_dag_run_and_no_other(index):
    def as_task_of(run_id, try_number=1):
        return replace(index.context, task=Task("a_dag", run_id, "discover", -1, try_number))

    job = Job(site="test", allow_deletions=True)
    request_id = str(store_job(index.engine, job))
    assert take_job(as_task_of("first"), request_id) == job
    assert take_job(as_task_of("first", try_number=2), request_id) == job
    for refused in (request_id, "not a UUID"):
        assert take_job(as_task_of("second"), refused) is None


@pytest.mark.parametrize("commits_afterwards", [True, False])
def test_a_connection_that_broke_in_another_thread_fails_the_try(task, index, commits_afterwards):
    def work(worker):
        batch = next(worker.batches())
        with pytest.raises(OperationalError):  # As the thread that renews the lease would meet it, and pass it over.
            index.sql("select pg_terminate_backend(pg_backend_pid())")
        if commits_afterwards:
            commit(worker, batch)

    with pytest.raises(LeaseLost):
        task(work)

    assert leases(index) == (0, 0, 0)
    assert task(commit_all, try_number=2) == {"cleaned": 5}


def test_a_stage_ends_only_once_its_commits_are_on_disk(task, index):
    written = []

    def work(worker):
        commit_all(worker)
        written.extend(index.sql("select pg_current_wal_insert_lsn()")[0])

    task(work)
    assert index.sql("select pg_current_wal_flush_lsn() > %s::pg_lsn", *written) == [(True,)]


def test_ctrl_c_in_the_middle_of_a_query_stays_an_interruption(task, index):
    def interrupted(worker):
        next(worker.batches())
        with worker.transaction() as connection:
            connection.connection.driver_connection.pgconn.send_query(b"select 1")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        task(interrupted)
    assert leases(index) == (0, 0, 0)
