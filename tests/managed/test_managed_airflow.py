"""Crawls under the scheduler, and the pages as an administrator and a user with few rights get them."""

import re
from urllib.parse import quote

import pytest
import requests

from tests.support.command import wait_for
from tests.support.pages import ROUTES
from tests.support.website import Response

SECRET_HEAD = '<meta name="keywords" content="zanzibar"><meta name="ICBM" content="52.1, 1.3">'


class Admin:
    def __init__(self, airflow):
        self._address, self._session = airflow.address, airflow.session_of("admin")

    def api(self, method, path, body=None):
        return self._session.request(method, f"{self._address}/api/v2/{path}", json=body)

    def trigger(self, dag_id, **conf):
        """The run's id, once it has ended."""
        wait_for(lambda: self.api("GET", f"dags/{dag_id}").ok)
        created = self.api("POST", f"dags/{dag_id}/dagRuns", {"logical_date": None, "conf": conf})
        assert created.ok, created.text
        self.end_of(dag_id, created.json()["dag_run_id"])
        return created.json()["dag_run_id"]

    def end_of(self, dag_id, run_id):
        def ended():
            state = self.api("GET", f"dags/{dag_id}/dagRuns/{quote(run_id)}").json()["state"]
            return state in ("success", "failed") and state

        return wait_for(ended)

    def page(self, route, **arguments):
        return self._session.get(f"{self._address}/sitedex{route}", params=arguments).text


@pytest.fixture(scope="module")
def admin(managed):
    return Admin(managed)


@pytest.fixture(scope="module")
def runs(managed, admin):
    """The site `open` fails at first, and its run is cleared."""
    managed.open["/"] = Response(status=403)
    managed.secret.add("/", "The turbine is zanzibar.", title="zanzibar", links=["/lost"], head=SECRET_HEAD)
    runs = {name: admin.trigger(f"sitedex_site_{name}") for name in ("secret", "open")}
    assert admin.end_of("sitedex_site_open", runs["open"]) == "failed"
    managed.open.add("/", "The turbine is public.")
    admin.api("POST", f"dags/sitedex_site_open/dagRuns/{quote(runs['open'])}/clear", {"dry_run": False})
    admin.end_of("sitedex_site_open", runs["open"])
    admin.trigger("sitedex_explore_topic", words="zanzibar", start=[managed.secret.url()])
    return runs


def test_a_sites_dag_crawls_and_a_cleared_run_crawls_again(admin, runs):
    assert [admin.end_of(f"sitedex_site_{name}", run_id) for name, run_id in runs.items()] == ["success"] * 2
    assert "is public" in admin.page("/search", q="turbine", site="open")


def test_one_sites_mistake_is_shown_and_stops_no_other(admin):
    run_id = admin.trigger("sitedex_site_typo")

    [error] = wait_for(lambda: admin.api("GET", "importErrors").json()["import_errors"])
    assert (error["filename"], "did you mean 'max_depth'?" in error["stack_trace"]) == ("check_sites.py", True)
    assert "max_depth" in admin.page("/run", dag_id="sitedex_site_typo", run_id=run_id)


def test_a_user_sees_no_trace_of_a_site_whose_dag_they_may_not_read(managed, admin, runs):
    about_it = {
        "crawl_id": 1,
        "reason": "not_found",
        "dag_id": "sitedex_site_secret",
        "run_id": runs["secret"],
        "q": "turbine",
        "url": managed.secret.url(),
        "topic": "zanzibar",
        "change": "added",
        "of_site": "secret",
    }
    secrets = re.compile(f"zanzibar|>secret<|of secret|{managed.secret.origin}/lost")

    def telling(session):
        answers = [
            (route, session.get(f"{managed.address}/sitedex{route}", params=about_it | site))
            for route in ROUTES
            for site in ({}, {"site": "secret"})
        ]
        assert max(answer.status_code for _, answer in answers) < 500
        return {route for route, answer in answers if secrets.search(answer.text)}

    reader = managed.session_of("reader")
    assert telling(managed.session_of("admin")) == set(ROUTES)
    assert telling(reader) == telling(requests.Session()) == set()
    assert "is public" in reader.get(f"{managed.address}/sitedex/search", params={"q": "turbine"}).text
