from datetime import timedelta
from itertools import pairwise

import pytest

from tests.support.command import write_sites
from tests.support.inside_airflow import parse

ORDER = ["discover", "fetch", "extract", "clean", "load", "report", "next_run"]


def site(name, **settings):
    return {"name": name, "start_urls": f"https://{name}.example/", **settings}


def test_the_shipped_dags_parse_without_network_or_database(airflow):
    airflow.environment["SITEDEX_CONFIG"] = ""
    dags = airflow(parse)
    assert dags.keys() >= {"sitedex_site_example", "sitedex_crawl_adhoc"}
    assert dags["sitedex_maintenance"]["schedule"] == "@daily"
    for dag in dags.values():
        assert dag["doc_md"]
        assert (dag["max_active_runs"], dag["catchup"]) == (1, False)
        for task in dag["tasks"].values():
            assert task["retries"] == 3
            assert task["retry_delay"] > timedelta(0)
            assert task["retry_exponential_backoff"] > 1
            assert task["execution_timeout"]


@pytest.mark.parametrize("dag_id", ["sitedex_site_test", "sitedex_crawl_adhoc"])
def test_the_stages_follow_one_another_and_the_middle_four_are_mapped(airflow, dag_id):
    tasks = airflow(parse)[dag_id]["tasks"]
    assert tasks.keys() == {*ORDER, "publish"}
    assert all(later in tasks[earlier]["downstream_task_ids"] for earlier, later in pairwise(ORDER))
    assert {name for name in tasks if tasks[name]["is_mapped"]} == {"fetch", "extract", "clean", "load"}


def test_the_forms_are_typed(airflow):
    dags = airflow(parse)
    assert dags["sitedex_site_test"]["form"] == {"allow_deletions": "boolean"}
    assert dags["sitedex_crawl_adhoc"]["form"] == {"urls": "array", "allow_deletions": "boolean"}


def test_a_sites_settings_shape_its_dag_alone(airflow, tmp_path):
    settings = {"schedule": "0 3 * * *", "pool": "crawlers", "queue": "slow", "task_retries": 7, "max_run_minutes": 600}
    write_sites(tmp_path, site("big", **settings), site("plain"))
    dags = airflow(parse)
    big, plain = dags["sitedex_site_big"], dags["sitedex_site_plain"]
    assert (big["schedule"], plain["schedule"]) == ("0 3 * * *", None)
    assert {(task["pool"], task["queue"], task["retries"]) for task in big["tasks"].values()} == {
        ("crawlers", "slow", 7)
    }
    assert {(task["pool"], task["queue"]) for task in plain["tasks"].values()} == {("default_pool", "default")}
    assert big["tasks"]["fetch"]["execution_timeout"] > timedelta(minutes=600)


def test_airflow_takes_the_schedules_that_the_sites_file_takes(airflow, tmp_path):
    schedules = ["@once", "@continuous", "@quarterly", "@daily", "@annually", "*/5 * * * mon-fri"]
    write_sites(tmp_path, *(site(f"s{number}", schedule=each) for number, each in enumerate(schedules)))
    assert {dag["schedule"] for dag in airflow(parse).values()} >= set(schedules)


@pytest.mark.parametrize("variable", ["_AIRFLOW_PARSING_CONTEXT_DAG_ID", "SITEDEX_ONLY_DAG"])
def test_running_one_sites_dag_builds_no_other_sites(airflow, tmp_path, variable):
    write_sites(tmp_path, site("a"), site("b"))
    airflow.environment[variable] = "sitedex_site_b"
    assert [name for name in airflow(parse) if name.startswith("sitedex_site_")] == ["sitedex_site_b"]
