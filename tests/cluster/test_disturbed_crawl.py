"""`make test-cluster`: a crawl under CeleryExecutor loses a worker and its database, and no page."""

import os

from tests.support.command import wait_for, write_sites

PAGES = int(os.environ.get("PAGES") or 5000)
FETCH_SECONDS = 40  # Long enough to be disturbed twice, whatever the number of pages.
DAG = "sitedex_site_test"
THE_INDEX = [
    "select url, title, content, clean_text, search_vector::text from sitedex.documents order by url",
    "select url, status, reason, depth, found_on from sitedex.urls order by url",
    "select id, documents from sitedex.term order by id",
    "select url, outcome from sitedex.lineage where outcome <> 'retry' order by url, outcome",
    "select status, requested, loaded, failed, documents from sitedex.crawls",
]


def plant_a_tree(website):
    """Each page is linked from one other, so a lost link would cost a whole branch."""
    for number in range(PAGES):
        children = range(10 * number + 1, min(10 * number + 11, PAGES))
        website.add(f"/p{number}" if number else "/", f"Entry e{number}.", links=[f"/p{child}" for child in children])


def test_a_killed_worker_and_a_crashed_database_leave_the_same_index(celery, index, website, tmp_path):
    def tasks():
        return celery.airflow_sql("select task_id, state, try_number from task_instance where dag_id = %s", DAG)

    def ending():
        return celery.airflow_sql("select state from dag_run where dag_id = %s and end_date is not null", DAG)

    def wait_for_progress(condition):
        assert wait_for(lambda: condition() or ending()) is True, tasks()

    plant_a_tree(website)
    settings = {"workers": 2, "schedule": "@once", "delay": FETCH_SECONDS / PAGES}
    sites_file = write_sites(tmp_path, index.settings | settings)
    # One task each, so that the two tasks of a stage are on two workers.
    celery.start(sites_file, "WORKER_CONCURRENCY=1", ["worker-1", "worker-2"])

    wait_for_progress(lambda: len(website.visits) > PAGES * 0.1)
    holders = "select count(distinct worker_id) from sitedex.page where stage = 'fetch'"
    wait_for_progress(lambda: celery.index_sql(holders) == [(2,)])
    celery.kill("worker-1")
    visits_at_the_kill = len(website.visits)
    wait_for_progress(lambda: len(website.visits) > visits_at_the_kill + PAGES * 0.1)
    celery.crash_database()
    assert len(website.visits) < PAGES
    wait_for_progress(lambda: celery.index_sql("select exists (select from sitedex.document)")[0][0])
    celery.crash_database()

    assert wait_for(ending) == [("success",)], tasks()
    assert [tries > 1 for task, _, tries in tasks() if task == "fetch"] == [True, True]
    assert celery.airflow_sql("select extra->>'loaded' from asset_event") == [(str(PAGES),)]
    assert celery.index_sql("select id from sitedex.page where stage is not null") == []
    print(f"{len(website.visits):,} requests for {PAGES:,} pages; tries: {sorted(tasks())}")
    celery.stop_services()
    assert celery.leaks() == []
    assert index.crawl().documents == PAGES
    for query in THE_INDEX:
        assert celery.index_sql(query) == index.sql(query), query
