"""`sitedex status`, as a monitor calls it."""

import json

import pytest
from typer.testing import CliRunner

from sitedex.cli.main import app
from sitedex.errors import UsageError
from sitedex.job import Addition, Job, JobKind
from sitedex.pipeline import run_directly
from tests.support.command import write_sites
from tests.support.website import Response


@pytest.fixture
def status(engine, monkeypatch):
    monkeypatch.setattr("sitedex.cli.database.database", lambda: engine)
    return lambda *arguments: CliRunner().invoke(app, ["status", *arguments], catch_exceptions=False)


def test_max_age_fails_on_an_old_or_failed_crawl_which_no_added_url_hides(status, index, website):
    assert json.loads(status("--format", "json").stdout) == []
    website.add("/")
    website.add("/tip")
    index.crawl()
    index.sql("update sitedex.crawl set finished_at = now() - interval '2 hours'")
    add = {"kind": JobKind.ADD, "additions": (Addition(website.url("/tip")),)}
    index.crawl(**add)

    assert status("--max-age", "86400").exit_code == 0
    old = status("--max-age", "3600", "--format", "json")
    assert (old.exit_code, "test: no crawl has succeeded for 7," in old.stderr) == (1, True)
    [site] = json.loads(old.stdout)
    assert (site["site"], site["status"], site["documents"], site["failure"]) == ("test", "succeeded", 2, None)

    website["/"] = Response(status=403)
    index.crawl()
    index.crawl(**add)

    assert (status().exit_code, status("--max-age", "86400").exit_code) == (0, 1)
    assert "test: the last crawl failed: no start URL" in status().stdout
    with pytest.raises(UsageError, match="'tset' has not been crawled"):
        status("--site", "tset")


def test_a_first_crawl_that_has_stopped_says_how_to_go_on_and_grows_old(status, index, website):
    website.fill(30)
    index.settings["max_run_minutes"] = 1e-6
    run_directly(index.context, Job(site="test"))

    assert "To go on, run: sitedex crawl --site test --direct" in status().stdout
    assert (status("--max-age", "86400").exit_code, status("--max-age", "0").exit_code) == (0, 1)


def test_a_site_that_has_left_the_sites_file_is_named(status, index, website, tmp_path, monkeypatch):
    website.add("/")
    index.crawl()

    def is_named(*sites):
        config = "--config", str(write_sites(tmp_path, *sites))
        table, [row] = status(*config), json.loads(status(*config, "--format", "json").stdout)
        assert (table.exit_code, "remove --site test" in table.stdout) == (0, row["has_left_sites_file"])
        return row["has_left_sites_file"]

    assert is_named(index.settings | {"name": "other"})
    assert not is_named(index.settings)
    assert not is_named(index.settings | {"delay": "a mistake"})
    monkeypatch.chdir(tmp_path.parent)
    assert "remove" not in status().stdout
    index.sql("update sitedex.site set is_configured = false")
    assert not is_named()
    index.sql("update sitedex.site set is_configured = true; delete from sitedex.document")
    assert not is_named()


def test_a_broken_sites_file_stops_it_only_if_it_is_asked_for(status, tmp_path, monkeypatch):
    (tmp_path / "sites.yaml").write_text("sites: [")
    monkeypatch.chdir(tmp_path)
    assert status().exit_code == 0
    with pytest.raises(UsageError, match="not valid YAML"):
        status("--config", "sites.yaml")
