import json

import pytest
from psycopg.conninfo import conninfo_to_dict

from sitedex.errors import UsageError
from tests.support import topics
from tests.support.command import write_sites
from tests.support.inside_airflow import address, credentials, database_settings, store_connection, trigger

DAG = "sitedex_site_test"


def connection(conn_type="http", **fields):
    return json.dumps({"conn_type": conn_type, **fields})


def test_without_a_database_setting_the_task_fails_and_no_private_cluster_starts(airflow, home):
    airflow.environment["SITEDEX_DATABASE_URL"] = ""
    run = airflow(trigger, DAG)
    assert (run.state, run.tasks["discover"]) == ("failed", ("failed", 1))
    assert run.log == ["no database is set: add the Airflow Connection 'sitedex', or set SITEDEX_DATABASE_URL"]
    assert not home.exists()


def test_connections_give_the_database_and_the_sites_credentials(airflow, index, website, database_url, tmp_path):
    website.add("/")
    write_sites(tmp_path, index.settings | {"conn_id": "wiki"})
    own = conninfo_to_dict(database_url)
    airflow.environment |= {
        "SITEDEX_DATABASE_URL": "",
        "AIRFLOW_CONN_SITEDEX": connection(
            "postgres", host=own["host"], port=own["port"], login=own["user"], schema=own["dbname"]
        ),
        "AIRFLOW_CONN_WIKI": connection(login="ann", password="sesame"),
    }
    assert airflow(trigger, DAG).state == "success"
    assert index.paths == {"/"}
    assert website.visits_to("/")[0].headers["Authorization"] == "Basic YW5uOnNlc2FtZQ=="


def test_libpqs_extras_are_kept_and_airflows_own_are_not(airflow):
    extra = {"sslmode": "verify-full", "connect_timeout": 3, "cursor": "dictcursor"}
    address = {"host": "db.example", "login": "ann", "password": "p@ss/ 'word", "schema": "index", "extra": extra}
    airflow.environment |= {"SITEDEX_DATABASE_URL": "", "AIRFLOW_CONN_SITEDEX": connection("postgres", **address)}
    assert airflow(database_settings) == {
        "host": "db.example",
        "user": "ann",
        "password": "p@ss/ 'word",
        "dbname": "index",
        "sslmode": "verify-full",
        "connect_timeout": "3",
    }


def test_a_password_alone_is_a_bearer_token(airflow):
    airflow.environment["AIRFLOW_CONN_WIKI"] = connection(password="token\n")
    assert airflow(credentials, "wiki") == {"Authorization": "Bearer token"}


@pytest.mark.parametrize("password", [None, "two\nlines"])
def test_a_connection_without_usable_credentials_is_refused(airflow, password):
    airflow.environment["AIRFLOW_CONN_WIKI"] = connection(password=password)
    with pytest.raises(UsageError, match="needs a login and a password"):
        airflow(credentials, "wiki")


def test_direct_crawls_read_connections_too_and_tell_of_a_missing_one(sitedex, index, website):
    website.add("/")
    missing = index.settings | {"name": "other", "conn_id": "absent"}
    write_sites(sitedex.folder, missing, index.settings | {"conn_id": "wiki"})

    result = sitedex("crawl", "--direct", "-q", AIRFLOW_CONN_WIKI=connection(password="token"))

    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "error: there is no Airflow Connection 'absent': add it, or set AIRFLOW_CONN_ABSENT\n"
    assert [visit.headers["Authorization"] for visit in website.visits_to("/")] == ["Bearer token"]


def test_commands_without_a_dag_read_the_connections_that_the_local_airflow_stores(airflow, sitedex, index, website):
    website.add("/")
    write_sites(sitedex.folder, index.settings | {"conn_id": "stored"})
    airflow(store_connection, "stored", "token")

    results = [sitedex("doctor"), sitedex("crawl", "--direct", "-q")]

    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 2
    assert [visit.headers["Authorization"] for visit in website.visits_to("/")] == ["Bearer token"] * 2


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("https://search.example", "https://search.example"),
        ("http://search.example:8888/searx", "http://search.example:8888/searx"),
        ("http://search.example/https", "https://search.example"),
        ("http://https%3A%2F%2Fsearch.example%2Fsearx", "https://search.example/searx"),
        ("http://https://search.example:8443", "https://search.example:8443"),
        (connection(host="search.example", port=8443, schema="https"), "https://search.example:8443"),
        (connection(host="https://search.example/searx"), "https://search.example/searx"),
        # The UI saves the fields that were left empty as empty texts.
        (connection(host="search.example", schema="", login="", port=None), "http://search.example"),
        (connection(host="https://search.example:8443", schema="", port=8443), "https://search.example:8443"),
        (connection(host="https://search.example/searx", schema="https", port=444), "https://search.example:444/searx"),
        (connection(host="", password="token"), None),
    ],
)
def test_a_connections_address_is_read_however_it_was_written(airflow, written, meant):
    airflow.environment["AIRFLOW_CONN_SEARCH"] = written
    assert airflow(address, "search") == meant


def test_search_services_are_reached_through_their_connections(airflow, index, website, new_website, tmp_path):
    for path in ("/a", "/b"):
        website.add(path, "A tidal turbine.")
    searxng, brave = new_website(), new_website()
    searxng.otherwise, brave.otherwise = topics.searxng([website.url("/a")]), topics.brave([website.url("/b")])
    write_sites(tmp_path, allowed_networks=["127.0.0.1/32"])
    airflow.environment |= {
        "AIRFLOW_CONN_SITEDEX_SEARXNG": connection(host=searxng.url("/searx"), login="ann", password="sesame"),
        "AIRFLOW_CONN_SITEDEX_BRAVE": connection(host=brave.origin, password=topics.BRAVE_TOKEN),
    }

    for service, path in {"searxng": "/a", "brave": "/b"}.items():
        conf = {"words": "tidal turbine", "search": service, "language": "ja"}
        assert airflow(trigger, "sitedex_explore_topic", conf).state == "success"
        assert topics.found(index, "tidal turbine") == [path]

    assert searxng.visits[0].headers["Authorization"] == "Basic YW5uOnNlc2FtZQ=="
    assert [topics.query_of(visit)["search_lang"] for visit in brave.visits] == ["jp"]
    assert {visit.headers["Authorization"] for visit in website.visits} == {None}
