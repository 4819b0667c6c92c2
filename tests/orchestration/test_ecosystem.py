"""Assets, callbacks, OpenLineage, maintenance, and the task group."""

import json
import re
from pathlib import Path
from uuid import uuid4

import psutil
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from sitedex.admin.renaming import rename_site
from sitedex.admin.takedown import remove_urls
from sitedex.store.state.publications import claim_unpublished_changes
from tests.support.command import write_sites
from tests.support.inside_airflow import runs, trigger, trigger_from
from tests.support.website import Response

DAG = "sitedex_site_test"
MANUAL = Path(__file__).parents[2] / "docs/airflow.md"


def test_the_asset_is_updated_with_counts_only_when_the_index_changed(airflow, website):
    def changes():
        run = airflow(trigger, DAG)
        assert run.state == "success"
        return [(name, extra["loaded"], extra["removed"], extra["documents"]) for name, extra in run.asset_events]

    website.fill(2)
    assert changes() == [("sitedex.test", 3, 0, 3)]
    assert changes() == []
    del website["/p0"]
    assert changes() == [("sitedex.test", 0, 1, 2)]


def test_the_next_run_publishes_what_was_changed_without_airflow(airflow, index, website, tmp_path):
    def events(dag=DAG):
        return [(name, extra["loaded"], extra["documents"]) for name, extra in airflow(trigger, dag).asset_events]

    website.fill(2)
    index.crawl()
    assert events() == [("sitedex.test", 0, 3)]
    remove_urls(index.engine, [website.url("/p0")], None)
    assert events() == [("sitedex.test", 0, 2)]
    rename_site(index.engine, "test", "docs")
    write_sites(tmp_path, index.settings | {"name": "docs"})
    assert events("sitedex_site_docs") == [("sitedex.docs", 0, 2)]


def test_a_failed_crawl_calls_back_with_its_cause_and_stays_red_though_it_changed_the_index(
    airflow, index, website, tmp_path
):
    website.add("/", links=["/a", "/b"])
    website["/a"] = website["/b"] = Response(status=500)
    write_sites(tmp_path, index.settings | {"on_failure": "tests.support.alerts.tell"})

    run = airflow(trigger, DAG)

    assert run.state == "failed"
    [(cause,)] = index.sql("select message from sitedex.crawls")
    assert [line for line in run.log if line.startswith("alert")] == [f"alert from report: test: {cause}"]
    assert [(extra["status"], extra["loaded"]) for _, extra in run.asset_events] == [("failed", 1)]


def test_a_missed_check_calls_back_after_the_removals_and_the_asset_is_updated(airflow, index, website, tmp_path):
    website.fill(2)
    claim_unpublished_changes(index.engine, index.crawl().crawl_id)
    del website["/p0"]
    checks = [{"query": "notes", "url": "/p0"}]
    write_sites(tmp_path, index.settings | {"on_failure": "tests.support.alerts.tell", "checks": checks})

    run = airflow(trigger, DAG)

    [alert] = [line for line in run.log if line.startswith("alert")]
    assert (run.state, run.tasks["report"], index.paths) == ("failed", ("failed", 1), {"/", "/p1"})
    assert "/p0 is not indexed: it does not exist (HTTP 404)" in alert
    assert [(extra["status"], extra["removed"]) for _, extra in run.asset_events] == [("failed", 1)]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"on_failure": "tests.support.alerts.yell"}, "tests.support.alerts.yell cannot be imported"),
        ({"conn_id": "absent"}, "there is no Airflow Connection 'absent'"),
    ],
)
def test_the_first_task_tells_of_a_wrong_set_up_and_opens_no_crawl(airflow, index, tmp_path, setting, cause):
    write_sites(tmp_path, index.settings | setting)
    run = airflow(trigger, DAG)
    assert (run.state, run.tasks["discover"]) == ("failed", ("failed", 1))
    assert cause in run.log[0]
    assert index.sql("select * from sitedex.crawls") == []


def test_the_first_task_names_the_grant_that_the_database_user_lacks(airflow, index, empty_database_url):
    role = f"user_{uuid4().hex}"
    index.sql(f"create role {role} login")
    airflow.environment["SITEDEX_DATABASE_URL"] = make_conninfo(empty_database_url, user=role)
    run = airflow(trigger, DAG)
    assert run.tasks["discover"] == ("failed", 1)
    assert re.search(f"`grant create on database \\w+ to {role};`", run.log[0])


def test_openlineage_names_the_site_and_the_tables_and_no_secret(sitedex, index, website, database_url, tmp_path):
    website.add("/")
    write_sites(tmp_path, index.settings | {"name": "traced", "headers": {"X-Key": "hunter2"}})
    log = tmp_path / "events.jsonl"
    transport = {"type": "file", "log_file_path": str(log), "append": True}
    (tmp_path / "openlineage.yml").write_text(json.dumps({"transport": transport}))

    assert sitedex("crawl", "-q", OPENLINEAGE_CONFIG=str(tmp_path / "openlineage.yml")).returncode == 0

    events = [json.loads(line) for line in log.read_text().splitlines()]
    [event] = [each for each in events if each.get("outputs")]
    assert (event["job"]["name"], event["eventType"]) == ("sitedex_site_traced.report", "COMPLETE")
    assert [(each["namespace"], each["name"]) for each in event["inputs"]] == [(website.origin, "/")]
    documents = "postgres://localhost:5432", conninfo_to_dict(database_url)["dbname"] + ".sitedex.documents"
    assert documents in [(each["namespace"], each["name"]) for each in event["outputs"]]
    assert "COMPLETE" in [each["eventType"] for each in events if each["job"]["name"] == "sitedex_site_traced"]
    assert "hunter2" not in log.read_text()
    environments = [each.info["environ"] or {} for each in psutil.process_iter(["environ"])]
    assert str(tmp_path / "openlineage.yml") not in [each.get("OPENLINEAGE_CONFIG") for each in environments]


def test_maintenance_trims_by_its_params_and_starts_the_recheck_of_added_urls(airflow, index, website):
    website.add("/")
    for _ in range(3):
        index.crawl()
    index.sql("update sitedex.event set occurred_at = now() - interval '10 days'")
    index.sql("update sitedex.page set added_by = 'operator', checked_at = now() - interval '1 day'")

    run = airflow(trigger, "sitedex_maintenance", {"lineage_days": 9})

    assert run.state == "success"
    assert [row.outcome for row in index.lineage("/")].count("unchanged") == 1
    [recheck] = [each for each in airflow(runs, "sitedex_add_urls") if each.state == "queued"]
    assert recheck.conf == {"site": "test", "recheck": True}


def test_maintenance_starts_the_reindex_of_a_site_whose_stemmer_has_changed(airflow, index, website):
    website.add("/")
    index.crawl()
    index.sql("alter text search dictionary pg_catalog.english_stem (language = 'porter')")

    assert airflow(trigger, "sitedex_maintenance").state == "success"

    [reindex] = [each for each in airflow(runs, "sitedex_reindex") if each.state == "queued"]
    assert reindex.conf == {"site": "test"}


@pytest.fixture
def team_dags(tmp_path):
    """A folder with the manual's examples."""
    folder = tmp_path / "dags"
    folder.mkdir()
    for number, example in enumerate(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)):
        (folder / f"example_{number}.py").write_text(example)
    return folder


def test_the_group_finishes_a_long_crawl_before_the_teams_next_task(airflow, index, website, tmp_path, team_dags):
    website.add("/", links=["/deeper"])
    website.add("/deeper")
    write_sites(tmp_path, index.settings | {"name": "docs"}, max_run_minutes=1e-6)

    run = airflow(trigger_from, team_dags, "release_docs", {"request_id": "the team's own"})

    assert run.state == "success"
    assert run.xcoms["announce", "return_value"] == "2 documents are searchable"
    assert "crawl_docs.rest" in {row.task_id for row in index.sql("select task_id from sitedex.lineage")}
    assert [name for name, _ in run.asset_events] == ["sitedex.docs"]
    assert [each.state for each in airflow(runs, "release_docs")].count("queued") == 0


def test_the_teams_next_task_runs_after_an_unchanged_crawl_but_not_after_a_failed_one(
    airflow, index, website, tmp_path, team_dags
):
    website.add("/")
    index.settings["name"] = "docs"
    write_sites(tmp_path, index.settings)
    claim_unpublished_changes(index.engine, index.crawl().crawl_id)

    unchanged = airflow(trigger_from, team_dags, "release_docs")
    website["/"] = Response(status=500)
    failed = airflow(trigger_from, team_dags, "release_docs")

    assert (unchanged.tasks["announce"][0], unchanged.asset_events) == ("success", [])
    assert (failed.tasks["announce"][0], failed.state) == ("upstream_failed", "failed")
