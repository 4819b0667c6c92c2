"""`sitedex doctor`"""

import json
import re
from uuid import uuid4

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from sitedex.cli import doctor_checks
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.store.database import connect
from sitedex.store.upgrade import open_database
from tests.support.command import Command, write_sites
from tests.support.index import Index
from tests.support.website import HANG_UP, Response, redirect


def findings(result):
    assert "Traceback" not in result.stderr
    return {
        subject: (verdict, finding)
        for verdict, subject, finding in re.findall(r"^(ok|warn|FAIL) +(.+?) - (.+)$", result.stdout, re.MULTILINE)
    }


@pytest.mark.heavy
def test_a_sound_set_up_passes_with_the_connections_of_the_users_airflow(tmp_path, database_url, index, website):
    website["/"] = redirect("/home")
    website.add("/home")
    write_sites(tmp_path, index.settings | {"conn_id": "wiki", "on_failure": "builtins.print"})
    own = conninfo_to_dict(database_url)
    address = {"host": own["host"], "port": own["port"], "login": own["user"], "schema": own["dbname"]}

    result = Command(tmp_path, AIRFLOW_HOME=str(tmp_path))(
        *("doctor", "--airflow"),
        AIRFLOW_CONN_SITEDEX=json.dumps({"conn_type": "postgres", **address}),
        AIRFLOW_CONN_WIKI=json.dumps({"conn_type": "http", "password": "hunter2"}),
    )

    assert result.returncode == 0, result.stdout
    assert [verdict for verdict, _ in findings(result).values()] == ["ok"] * 6
    assert website.visits_to("/home")[0].headers["Authorization"] == "Bearer hunter2"
    assert "hunter2" not in result.stdout + result.stderr
    assert index.sql("select * from sitedex.site") == []


def test_a_site_that_has_left_the_sites_file_is_named(tmp_path, database_url, index, website):
    website.add("/")
    index.crawl()
    write_sites(tmp_path, index.settings | {"name": "other"})

    result = Command(tmp_path).in_process("doctor", SITEDEX_DATABASE_URL=database_url)

    verdict, finding = findings(result)["test"]
    assert (result.returncode, verdict, "is still searched" in finding) == (0, "warn", True)


def test_every_fault_is_told_with_its_remedy(tmp_path, website):
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /private/", content_type="text/plain")
    website["/locked"], website["/silent"] = Response(status=401), HANG_UP
    remedies = {"/private/": "respect_robots", "/locked": "conn_id", "/silent": "firewall", "/gone": "start_urls"}
    start_urls = [*map(website.url, remedies), "./share"]
    write_sites(tmp_path, {"name": "test", "start_urls": start_urls, "on_failure": "absent.tell"})
    (tmp_path / "magic.py").write_text("raise ImportError('failed to find libmagic')")  # As python-magic does.

    result = Command(tmp_path)(
        "doctor", PYTHONPATH=str(tmp_path), SITEDEX_DATABASE_URL=f"postgresql://ann:hunter2@/index?host={tmp_path}"
    )

    assert result.returncode == 2
    expected = {f"test: {website.url(path)}": remedy for path, remedy in remedies.items()} | {
        "libmagic": "libmagic1",
        "database": "check the address",
        "test: callback absent.tell": "Python's path",
        f"test: {tmp_path / 'share'}": "mount it",
    }
    faults = {subject: finding for subject, (verdict, finding) in findings(result).items() if verdict == "FAIL"}
    assert faults.keys() == expected.keys()
    assert [subject for subject, remedy in expected.items() if remedy not in faults[subject]] == []
    assert "hunter2" not in result.stdout
    assert not website.visits_to("/private/")


def test_a_robots_file_that_redirects_in_circles_counts_as_absent_as_in_a_crawl(index, website):
    website["/robots.txt"] = redirect("/robots.txt")
    website.add("/")
    [(_, check)] = doctor_checks.site_checks(Site(**index.settings))
    assert (check(), index.crawl().documents) == ("it answers", 1)


@pytest.mark.parametrize("database", ["empty_database_url", "database_url"])
def test_the_grants_that_it_names_are_enough_for_a_crawl(request, database, website, monkeypatch):
    url, role = request.getfixturevalue(database), f"user_{uuid4().hex}"
    owner = connect(url)
    with owner.begin() as connection:
        connection.exec_driver_sql(f"create role {role} login")
    monkeypatch.setenv("SITEDEX_DATABASE_URL", make_conninfo(url, user=role))

    with pytest.raises(UsageError, match="lacks privileges") as refusal:
        doctor_checks.database(asks_airflow=False)
    with owner.begin() as connection:
        connection.exec_driver_sql(str(refusal.value).split("`")[1])

    assert doctor_checks.database(asks_airflow=False).startswith("PostgreSQL")
    website.add("/")
    index = Index(open_database(make_conninfo(url, user=role)), website)
    assert index.crawl().documents == 1
    index.engine.dispose()
    owner.dispose()


def test_a_read_only_database_is_told(database_url, monkeypatch):
    monkeypatch.setenv(
        "SITEDEX_DATABASE_URL", make_conninfo(database_url, options="-c default_transaction_read_only=on")
    )
    with pytest.raises(UsageError, match="primary server"):
        doctor_checks.database(asks_airflow=False)
