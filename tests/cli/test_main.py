"""The command line as a user meets it. Crawls through Airflow are in tests/orchestration."""

import re

import pytest

from sitedex.store.database import connect
from tests.support.command import Command, assert_refused, write_sites
from tests.support.interruptions import crawl_until_ctrl_c, leases
from tests.support.website import Response


@pytest.fixture
def sitedex(tmp_path, database_url):
    return Command(tmp_path, SITEDEX_DATABASE_URL=database_url)


@pytest.mark.parametrize(
    ("settings", "options", "cause"),
    [({"dealy": 1}, [], "did you mean 'delay'?"), ({}, ["--site", "mil"], "did you mean 'mill'?")],
)
def test_a_wrong_setting_is_told_before_anything_starts(tmp_path, home, website, settings, options, cause):
    write_sites(tmp_path, {"name": "mill", "start_urls": website.url(), **settings})
    assert_refused(Command(tmp_path)("crawl", *options), cause)
    assert not home.exists()
    assert not website.visits


def test_a_wrong_database_address(tmp_path, cluster, website):
    sitedex = Command(tmp_path)
    nowhere = f"postgresql://me:hunter2@/index?host={tmp_path}"
    assert_refused(sitedex("crawl", website.url(), SITEDEX_DATABASE_URL=nowhere), "cannot reach the database")
    assert_refused(
        sitedex.in_process("search", "x", SITEDEX_DATABASE_URL=cluster.url("absent")), '"absent" does not exist'
    )
    assert_refused(sitedex.in_process("status", SITEDEX_DATABASE_URL="hunter2"), "is not a URL such as")


def test_one_failed_site_fails_the_command_but_not_the_others_and_q_shows_only_that(sitedex, index, new_website):
    index.website.add("/")
    broken = new_website()
    broken["/"] = Response(status=500)
    write_sites(sitedex.folder, {"name": "broken", "start_urls": broken.url()}, index.settings)

    result = sitedex("crawl", "--direct", "-q")

    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch("error: broken: .+\n", result.stderr)
    assert index.paths == {"/"}


def test_ctrl_c_leaves_nothing_behind_and_the_next_crawl_resumes(sitedex, index, website):
    paths = website.fill(3)
    write_sites(sitedex.folder, index.settings)

    stopped = crawl_until_ctrl_c(sitedex, website, "/p1", "--direct")

    assert stopped.returncode == 130
    assert stopped.stderr.endswith("the same command goes on from here.\n")
    assert leases(index) == (0, 0, 0)

    resumed = sitedex("crawl", "--direct", "-v")

    assert resumed.returncode == 0
    assert "load: 4 loaded\n" in resumed.stderr
    assert index.paths == {"/", *paths}
    assert len(website.visits_to("/")) == len(index.rows("crawls", "crawl_id")) == 1


def test_db_migrate_is_the_way_when_migration_is_not_automatic(tmp_path, empty_database_url):
    sitedex = Command(tmp_path, SITEDEX_DATABASE_URL=empty_database_url, SITEDEX_AUTO_MIGRATE="false")
    assert "create table sitedex.page" in sitedex("db", "migrate", "--sql").stdout
    assert_refused(sitedex.in_process("status"), "sitedex db migrate")
    assert sitedex.in_process("db", "migrate").returncode == 0
    assert sitedex.in_process("status").stdout.startswith("No site has been crawled yet.")


def test_db_url_starts_the_private_cluster_and_db_stop_stops_it(tmp_path):
    sitedex = Command(tmp_path)
    engine = connect(sitedex("db", "url").stdout.strip())
    with engine.connect() as connection:
        assert connection.exec_driver_sql("select count(*) from sitedex.documents").scalar() == 0
    engine.dispose()
    assert "has stopped" in sitedex.in_process("db", "stop").stderr
    assert "was not running" in sitedex.in_process("db", "stop").stderr
