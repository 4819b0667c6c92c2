"""The advice on held deletions works as it is written, for each way in which a crawl can start."""

import json
import shlex

import pytest
from typer.testing import CliRunner

from sitedex.cli.main import app
from sitedex.inputs.topics import Topic
from sitedex.job import Addition, Job, JobKind, site_name_for
from sitedex.orchestration.names import dag_id_for
from sitedex.orchestration.starting import Repeat
from sitedex.status.summary import crawl_summary
from sitedex.store.state.runs import Context, Task, open_run
from tests.support.command import write_sites
from tests.support.inside_airflow import request_from

URLS = "https://example.org/a?b=c&d=(e)", "https://example.org/f/"
TOPIC = Topic("-tidal 'mills'", max_records=5)
JOBS = {
    ("adhoc_form", "adhoc_request"): {"site": site_name_for(URLS), "start_urls": URLS},
    ("add_form", "add_urls_request"): {"site": "tips", "kind": JobKind.ADD, "additions": tuple(map(Addition, URLS))},
    ("topic_form", "explore_topic_request"): {
        "site": "topics",
        "kind": JobKind.TOPIC,
        "start_urls": URLS,
        "topic": TOPIC,
    },
    ("reindex_form", "reindex_request"): {"site": "test", "kind": JobKind.REINDEX},
}


def advice(index, job, dag_id):
    index.sql("insert into sitedex.site (name) values (%s)", job.site)
    run = open_run(Context(index.engine, index.context.settings_for, None, Task(dag_id, dag_id and "run")), job)
    return Repeat.of_crawl(index.engine, crawl_summary(index.engine, run.crawl_id), allow_deletions=True)


@pytest.mark.parametrize("form", JOBS)
def test_the_configuration_gives_the_same_job_with_approval(airflow, index, form):
    job = Job(**JOBS[form])

    repeat = advice(index, job, dag_id_for(job))

    again = airflow(request_from, *form, json.loads(repeat.conf))
    assert (repeat.dag_id, again.allow_deletions) == (dag_id_for(job), True)
    assert [getattr(again, name) for name in JOBS[form]] == list(JOBS[form].values())


@pytest.mark.parametrize(
    "fields", [*JOBS.values(), {"site": "test"}, {"site": "mine", "start_urls": ("file:///tmp/",)}]
)
def test_the_command_gives_the_same_job_with_approval(index, fields, tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr(
        "sitedex.cli.runner.Runner.finish_all", lambda runner, jobs, *_, **__: given.append((runner, *jobs))
    )
    monkeypatch.setattr("sitedex.cli.runner.set_verbosity", lambda *_, **__: None)
    (folder := tmp_path / "my sites").mkdir()
    sites_file = write_sites(folder, index.settings)

    command = advice(index, Job(**fields, sites_file=str(sites_file)), None).command
    CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)

    [(runner, again)] = given
    assert (runner.config, runner.direct, again) == (sites_file, True, Job(**fields, allow_deletions=True))


def test_a_sites_dag_has_a_switch_and_a_users_own_dag_takes_a_configuration(index):
    own = advice(index, Job(site="a"), "sitedex_site_a")
    users = advice(index, Job(site="b"), "release_docs")

    assert str(own) == "trigger sitedex_site_a with allow_deletions switched on"
    assert str(users) == 'trigger release_docs with the configuration {"allow_deletions": true}'


def test_a_long_list_of_added_urls_becomes_a_recheck(index):
    additions = tuple(Addition(f"https://example.org/{number}") for number in range(101))

    repeat = advice(
        index, Job(site="tips", kind=JobKind.ADD, additions=additions, is_attended=True), "sitedex_add_urls"
    )

    assert repeat.command == "sitedex add --site tips --recheck --allow-deletions"
