"""A start URL's redirects set the scope."""

import pytest
import yaml

from sitedex.config import Site
from sitedex.discover.scope import landing_folder
from sitedex.fetch.trial import Trial
from sitedex.preview import preview_url
from sitedex.reasons import Rejected
from tests.support.website import Response, article, filler, redirect

HOME = "https://example.org"


def section(website, folder, pages=2):
    paths = [f"{folder}p{number}" for number in range(pages)]
    website.add(folder, links=[*paths, "/shop/"])
    for path in paths:
        website.add(path)
    return {folder, *paths}


@pytest.mark.parametrize(
    ("start", "landing", "folder"),
    [
        ("/docs", "/docs/", "/docs/"),
        ("/docs", "/docs", "/"),
        ("/docs/", "/docs", "/docs/"),
        ("/docs/index.html", "/en/docs?from=/a/", "/en/docs/"),
        ("/", "/wiki/Main_Page", "/wiki/"),
        ("/docs/", "/", "/"),
    ],
)
def test_the_folder_of_a_landing(start, landing, folder):
    assert landing_folder(HOME + start, HOME + landing) == HOME + folder


def test_nothing_outside_the_landings_folder_is_requested(index, website):
    index.settings |= {"start_urls": [website.url("/docs")], "max_pages": 6}
    docs = section(website, "/docs/") | {"/docs/listed"}
    website["/docs"] = redirect("/docs/")
    listed = [f"/shop/{number}" for number in range(20)] + ["/docs/listed"]
    website["/sitemap.xml"] = "\n".join(map(website.url, listed))
    website.add("/docs/listed")

    for _ in range(2):
        assert (index.crawl().status, index.paths) == ("succeeded", docs)
    assert not [visit.path for visit in website.visits if visit.path.startswith("/shop")]
    assert len(website.visits_to("/docs/")) == 2


def test_the_scope_follows_its_start_url_through_the_brake_but_not_to_a_notice(index, website):
    index.settings |= {"start_urls": [website.url("/latest/")], "max_pages": 14}
    old, new = section(website, "/v1/", 11), section(website, "/v2/")
    website["/latest/"] = redirect("/v1/", 302)
    index.crawl()
    assert index.paths == old

    website["/errors/down"] = article("notice", "Somebody has pulled a plug.", links=["/"])
    website["/account/"] = '<title>Log in</title><a href="help"></a><form><input type="password"></form>'
    for bad_day in redirect("/errors/down", 302), redirect("/account/"), Response(status=500):
        website["/latest/"] = bad_day
        assert (index.crawl().reason, index.state("/v1/p0")) == ("start_unreadable", ("indexed", None))

    website["/latest/"] = redirect("/v2/", 302)
    assert (index.crawl().reason, index.paths) == ("deletions_held", old | new)
    index.crawl(allow_deletions=True)
    assert (index.paths, index.state("/v1/p0")) == (new, ("skipped", "out_of_scope"))


def test_a_start_url_that_leads_to_another_host_names_the_address_to_use(index, website, new_website):
    other = new_website()
    website["/"] = redirect(other.url("/docs/"))

    assert f"use {other.url('/docs/')} as its start URL" in index.crawl().message
    with pytest.raises(Rejected, match=other.url("/docs/")):
        Trial(Site(**index.settings), index.connections.get).probe(website.url())
    assert not other.visits


def test_files_below_the_given_address_are_in_scope_for_a_crawl_and_a_preview(index, website):
    index.settings["start_urls"] = [website.url("/team")]
    website["/team"] = redirect("/team/wiki/Main")
    links = ["/team/uploads/plan.txt", "/team/get.php?file=rota.TXT", "/team/shop/", "/other/plan.txt"]
    website.add("/team/wiki/Main", links=links)
    for path in links:
        website[path] = Response(filler(path), content_type="text/plain")

    index.crawl()
    preview = preview_url(website.url("/team/wiki/Main"), Site(**index.settings), index.connections.get)

    assert index.paths == {"/team/wiki/Main", *links[:2]}
    assert [link.reason for link in preview.links] == [index.state(path)[1] for path in links]


def test_the_summary_gives_the_setting_that_reaches_what_lies_outside(index, website, monkeypatch):
    monkeypatch.setattr("sitedex.discover.outside.MANY_PAGES", 3)
    index.settings["start_urls"] = [website.url("/team/")]
    website["/team/"] = redirect("/team/wiki/")
    files, pages = ["/team/up/a.txt", "/o'files/b.txt"], ["/blog/a", "/blog/b", "/"]
    for path in files:
        website[path] = Response(filler(path), content_type="text/plain")
    for path in [*pages, "/shop/"]:
        website.add(path, links=["/shop/"])
    website.add("/team/wiki/", links=files[:1] + pages[:2])
    assert index.crawl().message is None

    website.add("/team/wiki/", links=files + pages)
    note, _, setting = index.crawl().message.partition(" set ")
    assert "1 linked file and 3 linked pages" in note

    index.settings |= yaml.safe_load(setting)
    assert (index.crawl().message, index.paths) == (None, {"/team/wiki/", *files, *pages})
