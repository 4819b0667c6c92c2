"""What maintenance deletes, and above all what it keeps."""

import threading
from datetime import timedelta

import pytest

from sitedex.admin import maintenance
from sitedex.admin.maintenance import Retention
from sitedex.job import Job
from sitedex.pipeline import STAGES
from sitedex.store.state.lineage import Stage
from sitedex.store.state.runs import lock_site, store_job, take_job
from tests.support.command import wait_until
from tests.support.stage_task import run_of
from tests.support.website import Response

WEEK = timedelta(days=7)
MADE = ["queued", "fetched", "extracted", "cleaned", "loaded"]


@pytest.fixture
def trim(index, monkeypatch):
    monkeypatch.setattr(maintenance, "BATCH_SIZE", 2)
    return lambda: maintenance.trim(index.engine, Retention(WEEK, WEEK, WEEK, WEEK))


def let_a_month_pass(index):
    index.sql("update sitedex.event set occurred_at = occurred_at - interval '30 days'")
    index.sql("update sitedex.crawl set started_at = started_at - interval '30 days'")


def history(index, path):
    return [(row.crawl_id, row.outcome) for row in index.lineage(path)]


def staged(index):
    return index.sql("select count(body), count(cleaned) from sitedex.content")[0]


def test_old_lineage_goes_and_each_urls_latest_history_stays(index, website, trim):
    website.fill(3)
    index.crawl()
    website.add("/p0", "Rewritten.")
    index.crawl()
    index.crawl()
    website["/p1"] = Response(status=500)
    index.crawl()
    assert "events" not in trim()
    let_a_month_pass(index)
    views = [index.rows(view, "1, 2") for view in ("documents", "urls", "crawls")]

    assert trim()["events"] > 0

    assert history(index, "/p0") == [(1, "queued"), *((2, step) for step in MADE[1:]), (4, "unchanged")]
    assert history(index, "/p1") == [*((1, step) for step in MADE), (4, "retry"), (4, "failed")]
    assert history(index, "/p2") == [*((1, step) for step in MADE), (4, "unchanged")]
    assert [index.rows(view, "1, 2") for view in ("documents", "urls", "crawls")] == views
    assert index.sql("select id from sitedex.worker except select worker_id from sitedex.event") == []
    assert index.sql("select worker_id from sitedex.event except select id from sitedex.worker") == []
    assert trim() == {}


def test_a_later_download_that_made_no_document_does_not_displace_the_one_that_did(index, website, trim):
    website.fill(1)
    index.crawl()
    website["/p0"] = Response(b"%PDF-1.7 torn", content_type="application/pdf")
    index.crawl()
    let_a_month_pass(index)
    before = history(index, "/p0")

    trim()

    assert (2, "fetched") in before
    assert history(index, "/p0") == before


@pytest.mark.parametrize(("stages_done", "waiting"), [(2, (3, 0)), (4, (0, 3))])
def test_a_stalled_crawl_loses_its_staging_and_can_still_go_on(index, website, trim, stages_done, waiting):
    paths = website.fill(2)
    for stage, work in list(STAGES.items())[:stages_done]:
        work(run_of(index.engine, index.settings, stage))
    trim()
    assert staged(index) == waiting
    let_a_month_pass(index)

    assert trim()["staged"] == 3

    assert staged(index) == (0, 0)
    assert index.crawl().crawl_id == 1
    assert index.paths == {"/", *paths}


def test_kept_bodies_stay_and_those_of_pages_that_failed_half_way_go(index, website, trim):
    website.fill(1)
    index.settings["keep_raw"] = True
    index.crawl()
    index.sql("update sitedex.page set extract_rules = null where url = %s", website.url("/p0"))
    assert trim()["staged"] == 1
    assert staged(index) == (1, 0)


def test_requests_go_once_a_run_has_them_or_they_are_old(index, trim):
    waiting, being_taken, used, old = (store_job(index.engine, Job(site="test")) for _ in range(4))
    take_job(run_of(index.engine, index.settings, Stage.DISCOVER).context, str(used))
    index.sql("update sitedex.request set used_by = 'a_dag/another_run' where id = %s", being_taken)
    index.sql("update sitedex.request set created_at = now() - interval '8 days' where id = %s", old)
    trim()
    assert set(index.sql("select id from sitedex.request")) == {(waiting,), (being_taken,)}


def test_hosts_go_unless_they_are_visited_paused_or_lately_asked(index, trim):
    run = run_of(index.engine, index.settings, Stage.FETCH)
    index.sql("insert into sitedex.host (name) values ('idle'), ('visited'), ('abandoned'), ('paused'), ('asked')")
    index.sql("update sitedex.host set paused_until = now() + interval '1 minute' where name = 'paused'")
    index.sql("update sitedex.host set last_request_at = now() where name = 'asked'")
    for host, lease in [("visited", timedelta(minutes=1)), ("abandoned", -WEEK)]:
        [(worker_id,)] = index.sql(
            "insert into sitedex.worker (run_id, site_id, stage, lease_until)"
            " values (%s, %s, 'fetch', now() + %s) returning id",
            *(run.id, run.site_id, lease),
        )
        index.sql("insert into sitedex.host_visitor values (%s, %s, 0, 1)", host, worker_id)
    assert trim() == {"visitors": 1, "hosts": 2}
    assert index.sql("select name from sitedex.host order by 1") == [("asked",), ("paused",), ("visited",)]


def test_it_takes_its_turn_on_the_sites_lock(index, trim):
    run = run_of(index.engine, index.settings, Stage.DISCOVER)
    trimming = threading.Thread(target=trim)
    with index.engine.begin() as connection:
        lock_site(connection, run.site_id)
        trimming.start()
        waiters = "select 1 from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()"
        wait_until(lambda: index.sql(waiters) or not trimming.is_alive())
        assert trimming.is_alive()
    trimming.join()
