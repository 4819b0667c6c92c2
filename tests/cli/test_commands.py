"""What the commands show, after one crawl of a small site."""

import csv
import json
import re
from contextlib import closing

import pytest

from tests.support.command import Command, assert_refused, write_sites
from tests.support.databases import new_database
from tests.support.website import Response, Website

pytestmark = pytest.mark.xdist_group("commands")  # So that only one process makes the crawl.


@pytest.fixture(scope="module")
def website():
    with closing(Website()) as website:
        website["/robots.txt"] = Response("User-agent: *\nDisallow: /private", content_type="text/plain")
        website.add("/", links=["/tides", "/private", "/missing"])
        website.add("/tides", "Tidal energy turns the <b>wheel</b> &amp; stones.", title="[red]Tides\x1b[2J")
        yield website


@pytest.fixture(scope="module")
def sitedex(tmp_path_factory, cluster, migrated_template):
    with new_database(cluster, migrated_template) as name:
        yield Command(tmp_path_factory.mktemp("folder"), SITEDEX_DATABASE_URL=cluster.url(name))


@pytest.fixture(scope="module", autouse=True)
def crawl(sitedex, website):
    write_sites(sitedex.folder)
    return sitedex("crawl", website.url(), "--site", "mill", "--direct")


def test_the_summary_is_plain_and_bad_pages_do_not_fail_the_crawl(crawl, website):
    assert crawl.returncode == 0
    assert re.match(r"mill: crawl succeeded in .*, 2 documents searchable\n", crawl.stdout)
    assert re.search(rf"1 robots_disallowed +{website.url('/private')}\n", crawl.stdout)
    assert "\x1b" not in crawl.stdout + crawl.stderr
    assert "discover:" not in crawl.stderr
    assert crawl.stdout.endswith(f": sitedex init {website.url()} --site mill\n")


def test_search_shows_crawled_text_as_text(sitedex, website):
    shown = sitedex("search", "tidal", "energy").stdout
    assert shown.startswith("[red]Tides")
    assert website.url("/tides") in shown
    assert "Tidal energy turns the wheel & stones." in shown
    assert "\x1b" not in shown


def test_search_as_json_and_csv(sitedex, website):
    [hit] = json.loads(sitedex.in_process("search", "tidal", "--format", "json").stdout)
    [row] = csv.DictReader(sitedex.in_process("search", "tidal", "--format", "csv").stdout.splitlines())
    assert hit["url"] == row["url"] == website.url("/tides")
    assert "<mark>Tidal</mark>" in hit["snippet"]


def test_search_corrects_in_every_format_unless_told_not_to(sitedex, website):
    shown = sitedex.in_process("search", "tidla", "--filter", f"url_prefix={website.url('/tid')}")
    assert (shown.stderr, website.url("/tides") in shown.stdout) == ("Showing results for: tidal\n", True)
    [hit] = json.loads(sitedex.in_process("search", "tidla", "--format", "json").stdout)
    assert hit["searched_for"] == "tidal"
    assert f"score {hit['score']:.2f}" in shown.stdout
    assert json.loads(sitedex.in_process("search", "tidla", "--no-correct", "--format", "json").stdout) == []


def test_a_dash_excludes_a_word_and_finding_nothing_is_no_error(sitedex):
    result = sitedex.in_process("search", "tidal", "-wheel")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "Nothing found.\n")


@pytest.mark.parametrize(
    ("path", "history"),
    [
        ("/tides#top", "it is indexed as .*a start URL.*linked as.*without Airflow.*HTTP 200.*hash.*loaded"),
        ("/private", r"it is skipped.*Why: .*robots\.txt.*\[robots_disallowed\]"),
        ("/tide", r"has never been seen.*most like it is \S+/tides, in site mill"),
    ],
)
def test_explain(sitedex, website, path, history):
    result = sitedex.in_process("explain", website.url(path))
    assert result.returncode == 0
    assert re.search(history, result.stdout, re.DOTALL), result.stdout


def test_status(sitedex):
    heading, row = sitedex.in_process("status").stdout.splitlines()
    assert heading.split()[:2] == ["Site", "Documents"]
    assert row.split()[:3] == ["mill", "2", "succeeded"]


@pytest.mark.parametrize("arguments", [["--help"], ["search", "tidal"]])
def test_quick_commands_import_nothing_heavy(sitedex, arguments):
    result = sitedex(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", result.stderr))
    assert result.returncode == 0
    assert "typer" in imported
    assert not imported & {"airflow", "trafilatura"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["crawl"], "there is nothing to crawl"),
        (["crawl", "mill"], "'mill' is not a web address"),
        (["crawl", "http://me:hunter2@127.0.0.1/"], "may not hold credentials"),
        (["crawl", "--config", "absent.yaml"], "absent.yaml: cannot be read"),
        (["explain", "tides"], "'tides' is not a URL"),
    ],
)
def test_a_wrong_call(sitedex, arguments, cause):
    assert_refused(sitedex(*arguments), cause)


def test_bytes_that_are_no_text_and_huge_numbers_cause_no_traceback(sitedex, website):
    assert website.url("/tides") in sitedex("search", b"tidal caf\xe9").stdout
    assert sitedex.in_process("search", "tidal", "--skip", "9" * 12).returncode == 2


def test_one_sites_mistake_fails_the_command_after_the_other_sites_are_crawled(
    sitedex, website, tmp_path, database_url
):
    sites = [{"name": "typo", "start_url": website.url()}, {"name": "sound", "start_urls": website.url()}]

    result = sitedex("crawl", "--direct", "--config", write_sites(tmp_path, *sites), SITEDEX_DATABASE_URL=database_url)

    assert (result.returncode, result.stdout[:22]) == (2, "sound: crawl succeeded")
    assert "site typo: unknown key 'start_url'" in result.stderr
