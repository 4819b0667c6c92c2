"""`sitedex crawl`, through its DAG."""

import re

from tests.support.command import write_sites
from tests.support.inside_airflow import runs
from tests.support.interruptions import crawl_until_ctrl_c, leases
from tests.support.website import Response


def test_ctrl_c_fails_the_run_cleanly_and_the_next_crawl_resumes(airflow, sitedex, index, website):
    paths = website.fill(3)
    index.settings["name"] = "stopped"
    write_sites(sitedex.folder, index.settings)

    stopped = crawl_until_ctrl_c(sitedex, website, "/p1", "-vv")

    assert (stopped.returncode, stopped.stdout) == (130, "")
    assert "[DAG TEST]" in stopped.stderr
    assert "Traceback" not in stopped.stderr
    assert stopped.stderr.endswith("the same command goes on from here.\n")
    assert leases(index) == (0, 0, 0)
    [first] = airflow(runs, "sitedex_site_stopped")
    assert (first.state, first.states()) == ("failed", {"success", "failed"})

    resumed = sitedex("crawl", "-v")

    assert resumed.returncode == 0
    assert re.match(r"stopped: crawl succeeded in .*, 4 documents searchable\n", resumed.stdout)
    assert "load: 4 loaded\n" in resumed.stderr
    assert "airflow" not in resumed.stderr
    assert index.paths == {"/", *paths}
    assert len(website.visits_to("/")) == len(index.rows("crawls", "crawl_id")) == 1
    earlier, second = airflow(runs, "sitedex_site_stopped")
    assert earlier == first
    assert f"run {second.run_id}" in sitedex.in_process("explain", website.url()).stdout


def test_each_site_gets_its_runs_whatever_becomes_of_the_others(airflow, sitedex, index, website, new_website):
    website.add("/", links=["/deeper"])
    website.add("/deeper")
    broken = new_website()
    broken["/"] = Response(status=500)
    index.settings |= {"name": "long", "max_run_minutes": 1e-6, "schedule": "@daily"}
    locked = {"name": "locked", "start_urls": broken.url(), "conn_id": "absent"}
    write_sites(sitedex.folder, {"name": "broken", "start_urls": broken.url()}, locked, index.settings)

    result = sitedex("crawl", "-q")

    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch("error: broken: .+\nerror: there is no Airflow Connection 'absent'.+\n", result.stderr)
    assert index.paths == {"/", "/deeper"}
    states = [run.state for run in airflow(runs, "sitedex_site_long")]
    assert len(states) > 1
    assert set(states) == {"success"}
