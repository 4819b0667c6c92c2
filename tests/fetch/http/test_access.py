"""Whole crawls: the address guard on every kind of request, and where credentials go."""

import logging
from urllib.parse import urlsplit

import pytest

from sitedex.config import Site
from sitedex.fetch.trial import Trial
from sitedex.inputs.logins import Login
from sitedex.job import Addition, JobKind
from sitedex.reasons import Rejected
from tests.support.website import Response, article, redirect

ANY_PORT = r"^http://127\.0\.0\.1:"


def test_no_kind_of_request_reaches_an_untrusted_private_address(index, website, new_website):
    inner, neighbour = new_website(), new_website()
    index.settings |= {
        "start_urls": [website.url(), neighbour.url()],
        "include": ANY_PORT + r"\d+/(?!outside)",
        "check_external_links": True,
        "check_assets": True,
    }
    neighbour["/robots.txt"] = redirect(inner.url("/robots.txt"))
    website["/robots.txt"] = f"Sitemap: {inner.url('/named.xml')}\nSitemap: {website.url('/index.xml')}"
    website["/index.xml"] = f"<sitemapindex><sitemap><loc>{inner.url('/part.xml')}</loc></sitemap></sitemapindex>"
    website["/sitemap.xml"] = redirect(inner.url("/moved.xml"))
    website["/hop"], website["/hop2"] = redirect("/hop2", 302), redirect(inner.url("/landing"), 307)
    website["/outside-hop"] = redirect(inner.url("/outside-landing"))
    website["/refresh"] = Response("<p>Moving", headers={"Refresh": f"0;url={inner.url('/refreshed')}"})
    website.add(
        "/",
        links=["/hop", "/refresh", "/outside-hop", inner.url("/page"), inner.url("/outside")],
        head=f'<link rel="alternate" type="application/rss+xml" href="{inner.url("/feed")}">',
        extra=f'<img src="{inner.url("/logo.png")}">',
    )
    index.crawl()
    assert (inner.visits, index.paths) == ([], {"/"})
    refused = "/named.xml /part.xml /landing /refreshed /page /outside /feed /logo.png".split()
    for url in [*map(inner.url, refused), "/sitemap.xml", "/outside-hop"]:
        assert "private_address" in {row.reason for row in index.lineage(url)}, url
    assert index.state(neighbour.url()) == ("failed", "robots_unreachable")


def test_ignoring_robots_rules_leaves_the_guard_in_place(index, website, new_website):
    inner = new_website()
    index.settings |= {"include": ANY_PORT, "respect_robots": False}
    website["/robots.txt"] = "User-agent: *\nDisallow: /"
    website.add("/", links=[inner.url()], head='<meta name="robots" content="none">')
    index.crawl()
    assert (inner.visits, index.paths) == ([], {"/"})
    assert index.state(inner.url()) == ("skipped", "private_address")


def test_credentials_reach_their_own_host_and_nothing_else(index, website, new_website, caplog):
    caplog.set_level(logging.DEBUG)
    other = new_website()
    index.connections["staff"] = Login("staff", password="quince-token")
    index.settings |= {
        "headers": {"X-Key": "quince-key"},
        "conn_id": "staff",
        "include": ANY_PORT,
        "allowed_networks": "127.0.0.1/32",
        "sitemaps": other.url("/map.txt"),
    }
    website["/robots.txt"] = redirect(other.url("/rules.txt"))
    website["/away"], other["/bounce"] = redirect(other.url("/bounce")), redirect(website.url("/back"))
    website["/broken"] = Response("No", 500)
    website.add("/", links=["/away", "/broken", other.url("/linked").replace("//", "//ann:quince-password@")])
    website.add("/back")
    other["/linked"] = article("linked")
    index.crawl()

    assert index.paths == {"/", "/back", other.url("/linked")}
    sent = {(visit.headers["X-Key"], visit.headers["Authorization"]) for visit in website.visits}
    assert sent == {("quince-key", "Bearer quince-token")}
    assert {"/rules.txt", "/map.txt", "/bounce", "/linked"} <= {visit.path for visit in other.visits}
    assert not any("quince" in str(visit.headers) or visit.headers["Authorization"] for visit in other.visits)
    stored = index.everything_stored()
    assert other.url("/linked") in stored
    assert "quince" not in stored + caplog.text


def test_an_added_url_is_trusted_as_far_as_whoever_added_it(index, website, new_website):
    other, inner = new_website(), new_website()
    index.settings["headers"] = {"X-Key": "quince"}
    other.add("/page")
    other["/away"] = redirect(inner.url())
    index.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/admin")),), from_stranger=True)
    index.crawl(kind=JobKind.ADD, additions=(Addition(other.url("/page")), Addition(other.url("/away"))))
    assert index.paths == {other.url("/page")}
    assert website.visits == inner.visits == []
    assert index.state("/admin") == index.state(inner.url()) == ("skipped", "private_address")
    assert {visit.headers["X-Key"] for visit in other.visits} == {None}


def test_a_proxy_is_asked_for_a_private_name_only_if_that_is_a_trusted_host_or_its_twin(
    index, website, names, monkeypatch
):
    """The website is the proxy."""
    monkeypatch.setenv("http_proxy", website.origin)
    names |= dict.fromkeys(["site.test", "www.site.test", "inner.test", "wiki"], "127.0.0.1")
    refused = [f"http://localhost:{urlsplit(website.origin).port}/", "http://wiki/", "http://inner.test/"]
    followed = ["http://www.site.test/a", "http://outer.test/"]
    for url in "http://site.test/", *followed:
        website[url] = article(url, links=refused + followed)
    index.settings |= {"start_urls": "http://site.test/", "include": "."}

    index.crawl(start_urls=("http://site.test/",), from_stranger=True)
    assert website.visits == []

    index.crawl()
    assert index.paths == {"http://site.test/", *followed}
    assert {index.state(url)[1] for url in refused} == {"private_address"}
    assert {urlsplit(visit.path).hostname for visit in website.visits} == {"site.test", "www.site.test", "outer.test"}


@pytest.mark.parametrize("target", ["/logout", "/wiki?do=revert"])
def test_neither_robots_txt_nor_a_probe_is_followed_to_an_action(index, website, target):
    index.settings["headers"] = {"Cookie": "sid=7"}
    website.add("/", links=["/a"])
    website.add("/a")
    website.otherwise = lambda _: redirect(target, 302)
    index.crawl()
    site = Site(**index.settings)
    with pytest.raises(Rejected):
        Trial(site, index.connections.get).probe(website.url("/b"))
    assert (index.paths, website.visits_to(target)) == ({"/", "/a"}, [])
