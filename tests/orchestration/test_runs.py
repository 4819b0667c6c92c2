"""Real crawls through the real DAGs."""

import re

import pytest

from sitedex.job import Job, site_name_for
from sitedex.orchestration.starting import conf_of_stored_job
from sitedex.store.state.runs import store_job
from tests.support.command import write_sites
from tests.support.embeddings import error
from tests.support.inside_airflow import carry_out, clear, runs, trigger
from tests.support.interruptions import leases
from tests.support.website import Response

DAG = "sitedex_site_test"
ADHOC = "sitedex_crawl_adhoc"
STAGES = ["discover", "fetch", "extract", "clean", "load", "report"]


def test_a_crawl_names_its_tasks_in_lineage_and_is_retried_when_the_database_fails(airflow, index, website, tmp_path):
    paths = website.fill(3)
    write_sites(tmp_path, index.settings, workers=2)
    index.sql("create sequence outages")
    index.sql(
        "create function fail_once() returns trigger language plpgsql as"
        " $$ begin if nextval('outages') = 1 then raise 'out of order'; end if; return null; end $$"
    )
    index.sql("create trigger outage before insert on sitedex.document execute function fail_once()")

    run = airflow(trigger, DAG)

    assert run.state == "success"
    mapped = {f"{stage}[{number}]": ("success", 1) for stage in STAGES[1:5] for number in range(2)}
    single = {"discover": ("success", 1), "report": ("success", 1), "next_run": ("skipped", 1)}
    single["publish"] = ("success", 1)
    [retried] = [name for name, (_, tries) in run.tasks.items() if tries == 2]
    assert run.tasks == mapped | single | {retried: ("success", 2)}
    assert retried.startswith("load")
    assert "load failed on try 1: " in "\n".join(run.log)
    assert index.paths == {"/", *paths}
    lineage = index.lineage("/")
    assert [row.stage for row in lineage] == [row.task_id for row in lineage] == STAGES[:5]
    assert {(row.dag_id, row.run_id) for row in lineage} == {(DAG, run.run_id)}
    assert {(row.map_index >= 0, row.try_number) for row in lineage} == {(False, 1), (True, 1)}


def test_each_task_ends_its_log_with_counts_and_may_be_cleared_with_no_harm_done(airflow, index, website):
    website.fill(2)
    run = airflow(trigger, DAG)
    assert [line.partition(":")[0] for line in run.log] == STAGES
    assert all(re.match(r"\w+: \d+ \w+", line) for line in run.log)
    assert "load: 3 loaded" in run.log

    def everything():
        views = [index.rows(view, "1, 2, 3, 4") for view in ("documents", "urls", "crawls")]
        return views, index.rows("lineage", "occurred_at"), len(website.visits), leases(index), len(airflow(runs, DAG))

    before = everything()
    for task_id in [*STAGES, "publish", "next_run"]:
        again = airflow(clear, DAG, run.run_id, task_id)
        assert again.state == "success"
        assert [tries for name, (_, tries) in again.tasks.items() if name.startswith(task_id)] == [2], again
        assert everything() == before, task_id
    assert {tries for _, tries in again.tasks.values()} == {2}, again


def test_a_failed_crawl_is_a_failed_run_and_is_not_retried(airflow, index, website):
    website["/"] = Response(status=503)
    run = airflow(trigger, DAG)
    assert run.state == "failed"
    assert run.tasks["report"] == ("failed", 1)
    assert index.sql("select status from sitedex.crawls") == [("failed",)]


@pytest.mark.parametrize("cleared", [[*STAGES, "publish", "next_run"], ["report", "publish", "next_run"]])
def test_clearing_a_run_whose_crawl_failed_crawls_again_without_its_approval(airflow, index, website, cleared):
    website["/"] = Response(status=503)
    run = airflow(trigger, DAG, {"allow_deletions": True})
    website.add("/")

    again = airflow(clear, DAG, run.run_id, *cleared)

    assert (again.state, index.paths) == ("success", {"/"})
    assert [crawl.status for crawl in index.rows("crawls", "crawl_id")] == ["failed", "succeeded"]
    assert [extra["loaded"] for _, extra in again.asset_events] == [1]
    assert index.sql("select request ? 'allow_deletions' from sitedex.run order by id") == [(True,), (False,)]


def test_a_crawl_longer_than_a_run_goes_on_in_the_run_that_it_triggers(airflow, index, website, tmp_path):
    website.add("/", links=["/deeper"])
    website.add("/deeper")
    write_sites(tmp_path, index.settings, max_run_minutes=1e-6)

    run = airflow(trigger, DAG)

    assert run.tasks["next_run"] == ("success", 1)
    assert "/deeper" not in index.paths
    assert run.asset_events == []
    assert index.sql("select status from sitedex.crawls") == [("running",)]
    while run.tasks["next_run"][0] == "success":
        [queued] = [each for each in airflow(runs, DAG) if each.state == "queued"]
        assert queued.conf.keys() == {"request_id"}
        run = airflow(carry_out, DAG, queued.run_id)
    assert index.paths == {"/", "/deeper"}
    assert [extra["loaded"] for _, extra in run.asset_events] == [2]
    assert index.sql("select status from sitedex.crawls") == [("succeeded",)]
    assert len(website.visits_to("/")) == 1

    write_sites(tmp_path, index.settings)
    assert airflow(trigger, DAG, queued.conf).state == "success"  # As "Trigger again with this config" does.
    assert index.sql("select site, status from sitedex.crawls") == [("test", "succeeded")] * 2
    assert len(website.visits_to("/")) == 2


def test_a_forms_urls_are_untrusted_whatever_else_its_conf_says(airflow, index, website):
    website.add("/")
    run = airflow(trigger, ADHOC, {"urls": [website.url(), " "], "from_stranger": False, "site": "test"})
    assert run.state == "failed"
    assert index.sql("select reason from sitedex.urls") == [("private_address",)]
    assert not website.visits


def test_a_stored_request_is_trusted_once(airflow, index, website):
    website["/"] = Response(status=404)
    job = Job(site=site_name_for([website.url()]), start_urls=(website.url(),))
    conf = conf_of_stored_job(job, store_job(index.engine, job))
    first = airflow(trigger, ADHOC, conf)
    assert len(website.visits_to("/")) == 1

    replay = airflow(trigger, ADHOC, conf)

    assert replay.tasks["report"] == ("failed", 1)
    assert index.sql("select reason from sitedex.urls") == [("private_address",)]
    assert len(website.visits_to("/")) == 1
    index.sql("delete from sitedex.request")  # As maintenance does.
    assert airflow(clear, ADHOC, first.run_id, "discover").tasks["discover"] == ("success", 2)


def test_triggering_again_the_run_of_a_command_that_named_its_site_makes_no_other_site(airflow, index, website):
    website.add("/")
    job = Job(site="mine", start_urls=(website.url(),))
    conf = conf_of_stored_job(job, store_job(index.engine, job))
    assert airflow(trigger, ADHOC, conf).state == "success"

    again = airflow(trigger, ADHOC, conf)

    assert again.tasks["discover"] == ("failed", 1)
    assert again.xcoms["discover", "cause"].endswith(f"run: sitedex crawl {website.url()} --site mine")
    assert index.sql("select name from sitedex.site") == [("mine",)]


def test_a_run_that_is_triggered_again_with_a_used_request_crawls_without_its_approval(airflow, index, website):
    website.add("/")
    job = Job(site="test", allow_deletions=True)
    conf = conf_of_stored_job(job, store_job(index.engine, job))

    assert [airflow(trigger, DAG, conf).state for _ in range(2)] == ["success", "success"]

    assert index.sql("select crawl_id, request ? 'allow_deletions' from sitedex.run order by id") == [
        (1, True),
        (2, False),
    ]


def test_a_site_with_a_mistake_keeps_its_dag_and_fails_with_the_cause(airflow, index, tmp_path):
    write_sites(tmp_path, index.settings | {"max_dept": 3}, index.settings | {"name": "sound"})

    run = airflow(trigger, DAG)

    assert run.tasks["discover"] == ("failed", 1)
    assert run.xcoms["discover", "cause"].endswith("site test: unknown key 'max_dept'; did you mean 'max_depth'?")


def test_a_sites_dag_refuses_another_sites_request(airflow, index):
    request_id = store_job(index.engine, Job(site="other", allow_deletions=True))
    run = airflow(trigger, DAG, {"request_id": str(request_id)})
    assert run.tasks["discover"] == ("failed", 1)
    assert index.sql("select * from sitedex.crawls") == []


def test_what_a_form_cannot_refuse_fails_at_once_and_leaves_its_cause(airflow):
    run = airflow(trigger, "sitedex_reindex", {"site": "new"})

    assert run.tasks["discover"] == ("failed", 1)
    cause = "site 'new' has not been crawled, so there is nothing to reindex"
    assert run.log == [run.xcoms["discover", "cause"]] == [cause]


def test_a_failed_embed_is_retried_and_turns_the_run_red_once_the_crawl_has_ended(
    airflow, pgvector, index, website, embedding_server, tmp_path
):
    website.add("/", "Marmalade.")
    write_sites(tmp_path, index.settings | {"embeddings": embedding_server.settings(), "fetch_retries": 0})
    answers = [error(401, "Wrong key"), error(503, "Overloaded")]
    embedding_server.trouble = lambda _: answers.pop()
    run = airflow(trigger, DAG)
    assert (run.state, run.tasks["embed"], run.tasks["report"]) == ("failed", ("failed", 2), ("failed", 1))
    assert index.sql("select status, reason from sitedex.crawls") == [("failed", "embedding_failed")]
    assert [(row.task_id, row.try_number) for row in index.lineage("/")[-2:]] == [("embed", 1), ("embed", 2)]
    assert index.find("marmalade") == {"/"}
