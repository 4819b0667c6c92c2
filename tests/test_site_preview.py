import pytest

from sitedex.config import Site
from sitedex.job import Addition, JobKind
from sitedex.site_preview import preview_site
from tests.support.command import Command, assert_refused, write_sites
from tests.support.intranet import Intranet
from tests.support.website import Response, article

PLUG = '<b class="plug">Buy a boat.</b>'
CHANGES = {"extract": {"remove_selectors": ".plug"}, "exclude": "/p0"}


@pytest.fixture
def site(index, website):
    website.fill(3)
    website.add("/p1", PLUG)
    return index


def changes(index, sample=50, **settings):
    index.website.visits.clear()
    preview = preview_site(index.engine, Site(**index.settings | settings), index.connections.__getitem__, sample)
    return {index.path(each.url): each for each in preview.changes}


@pytest.mark.parametrize("keep_raw", [True, False])
def test_it_tells_what_a_crawl_then_does_and_stores_nothing(site, website, keep_raw):
    site.settings["keep_raw"] = keep_raw
    site.crawl()
    stored, before = site.everything_stored(), site.documents
    assert {each.change for each in changes(site).values()} == {"unchanged"}

    found = changes(site, **CHANGES)

    assert {path: (each.change, each.reason) for path, each in found.items()} == {
        "/": ("unchanged", None),
        "/p0": ("removed", "excluded"),
        "/p1": ("changed", None),
        "/p2": ("unchanged", None),
    }
    assert (site.everything_stored(), bool(website.visits), website.visits_to("/p0")) == (stored, not keep_raw, [])
    site.settings |= CHANGES
    site.crawl()
    assert found["/p1"].words_before - found["/p1"].words_after == 3
    assert found["/p1"].diff.splitlines()[-2:] == [f"-{before['/p1'].content}", f"+{site.documents['/p1'].content}"]


def test_it_keeps_the_crawl_delay_and_leaves_a_host_that_asks_for_a_pause(site, website):
    site.crawl()
    website["/robots.txt"] = Response("User-agent: *\nCrawl-delay: 0.1\nDisallow: /p0", content_type="text/plain")
    website["/p1"] = Response(status=429)

    found = changes(site)

    assert [(each.change, each.reason) for each in found.values()] == [
        ("unchanged", None),
        ("removed", "robots_disallowed"),
        ("unchanged", "http_error"),
        ("unchanged", "host_down"),
    ]
    assert website.visits[-1].path == "/p1"
    starts = [visit.started for visit in website.visits]
    assert starts[-1] - starts[1] >= 0.05 * (len(starts) - 2)


def test_a_stranger_s_url_gets_no_credentials(site, website):
    website.add("/hidden")
    site.settings |= {"headers": {"X-Key": "hunter2"}, "allowed_networks": "127.0.0.0/8"}
    site.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/hidden")),), from_stranger=True)

    assert changes(site)["/hidden"].change == "unchanged"
    assert [visit.headers["X-Key"] for visit in website.visits_to("/hidden")] == [None]


@pytest.mark.parametrize("session_length", [1000, 2])
def test_it_logs_in_and_follows_no_link(index, website, session_length):
    intranet = Intranet(index)
    intranet.add("/p1", text=PLUG, links=["/logout", "/post?action=delete"])
    index.crawl()
    stored, intranet.session_length = index.everything_stored(), session_length

    found = changes(index, extract=CHANGES["extract"])

    assert {path: (each.change, each.reason) for path, each in found.items()} == {
        path: ("changed" if path == "/p1" else "unchanged", None) for path in ["/", *intranet.paths]
    }
    assert not {"/logout", "/post?action=delete"} & {visit.path for visit in website.visits}
    assert index.everything_stored() == stored


def test_it_reads_a_folder(index, tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.html").write_text(article(name, PLUG * (name == "a")))
    index.settings["start_urls"] = [str(tmp_path)]
    index.crawl()
    (tmp_path / "c.html").unlink()
    stored = index.everything_stored()

    found = changes(index, extract=CHANGES["extract"])

    assert [each.change for each in found.values()] == ["changed", "unchanged", "removed"]
    assert index.everything_stored() == stored


def test_the_command_estimates_the_whole_from_a_sample(site, website, tmp_path, database_url):
    command = Command(tmp_path, SITEDEX_DATABASE_URL=database_url).in_process
    write_sites(tmp_path, site.settings | {"extract": {"remove_selectors": ".plug"}})
    assert_refused(command("preview"), "give a URL, or --site")
    assert_refused(command("preview", "--site", "test"), "has no documents yet")
    for path in ("/", "/p0", "/p2"):
        website.add(path, PLUG, links=["/p0", "/p1", "/p2"])
    site.crawl()

    shown = command("preview", "--site", "test", "--sample", 2).stdout

    assert shown.count("- Buy a boat.") == 2
    assert "a sample of 2 of its 4 documents\n      2 changed (about 4 in the site)\nThe site would lose about" in shown
