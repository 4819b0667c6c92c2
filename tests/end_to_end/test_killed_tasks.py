"""SIGKILL in the middle of a stage's commit loses nothing and doubles nothing."""

import json
import signal
import subprocess
import sys
from collections import Counter

import pytest

from sitedex.store.database import connect
from sitedex.store.state.lineage import Stage
from tests.support import stage_task
from tests.support.command import wait_until
from tests.support.databases import new_database
from tests.support.index import Index
from tests.support.interruptions import leases
from tests.support.stage_task import ALL_STAGES, run_of

AN_HOUR = 3600
WAITING_FOR = """
    select pid from pg_locks join pg_database on pg_database.oid = database
    where datname = current_database() and relation = %s::regclass and not granted
"""
LEASING_STAGES = {Stage.FETCH, Stage.EXTRACT, Stage.CLEAN, Stage.LOAD}


def kill_as_it_commits(index, database_url, stage, lease_seconds):
    """The stage has written a batch, and waits for a lock to write its lineage, or the crawl's end, when it dies."""
    table = "sitedex.crawl" if stage is Stage.REPORT else "sitedex.event"
    arguments = [database_url, json.dumps(index.settings), stage.value, str(lease_seconds)]
    with index.engine.begin() as blocker:
        blocker.exec_driver_sql(f"lock table {table} in share mode")
        with subprocess.Popen([sys.executable, stage_task.__file__, *arguments]) as task:
            try:
                wait_until(lambda: task.poll() is not None or index.sql(WAITING_FOR, table))
            finally:
                task.kill()
    assert task.returncode == -signal.SIGKILL
    workers, pages, _ = leases(index)
    assert (workers, pages > 0) == (1, stage in LEASING_STAGES)


def contents(index):
    return {
        "documents": [row._asdict() | {"indexed_at": None} for row in index.rows("documents")],
        "urls": [(row.url, row.status, row.reason, row.depth, row.found_on) for row in index.rows("urls")],
        "lineage": Counter((row.url, row.stage, row.outcome) for row in index.rows("lineage")),
        "crawls": index.sql("select status, requested, loaded, skipped, failed, documents from sitedex.crawls"),
        "ranking": index.sql("select url, score from sitedex.search('copper lantern') order by url"),
    }


@pytest.fixture
def undisturbed(cluster, migrated_template, website):
    website.add("/", links=[*website.fill(5), "/missing"])
    with new_database(cluster, migrated_template) as name:
        other = Index(connect(cluster.url(name)), website)
        assert other.crawl().documents == 6
        result = contents(other)
        other.engine.dispose()
    return result


def test_a_retry_of_each_killed_stage_takes_over_at_once_and_builds_the_same_index(index, database_url, undisturbed):
    for stage, work in ALL_STAGES.items():
        retry = run_of(index.engine, index.settings, stage, try_number=2)
        kill_as_it_commits(index, database_url, stage, lease_seconds=AN_HOUR)
        assert not [row for row in index.rows("lineage") if row.task_id == stage]
        work(retry)
        assert leases(index) == (0, 0, 0)

    assert contents(index) == undisturbed
    assert {row.try_number for row in index.rows("lineage")} == {2}


def test_a_sibling_takes_over_once_the_lease_has_run_out(index, database_url, undisturbed):
    for stage, work in ALL_STAGES.items():
        sibling = run_of(index.engine, index.settings, stage, map_index=1)
        if stage not in (Stage.FETCH, Stage.LOAD):
            work(sibling)
            continue
        kill_as_it_commits(index, database_url, stage, lease_seconds=2)
        [(lease_until,)] = index.sql("select lease_until from sitedex.worker where lease_until is not null")
        work(sibling)
        assert min(row.occurred_at for row in index.lineage("/") if row.stage == stage) > lease_until

    assert contents(index) == undisturbed
    assert leases(index) == (0, 0, 0)
