"""The #/ and #! routes of single-page apps, wherever a URL comes from."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.scan.listing import read_listing
from sitedex.fetch.scan.page import scan_page
from sitedex.fetch.scan.results import ScanOptions
from sitedex.job import Addition, add_job, known_form_of

HOME = "https://example.org"


def paths(*hrefs, html="", on="/app/#/guide", reads_routes=True):
    html += "".join(f'<a href="{href}">A link</a>' for href in hrefs)
    options = ScanOptions(HOME + on, "text/html; charset=utf-8", None, "sitedex", False, reads_routes=reads_routes)
    return [link.url.removeprefix(HOME) for link in scan_page(html.encode(), options).links]


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("#/a/b", ["/app/#/a/b"]),
        ("#!a", ["/app/#!a"]),
        ("/other?x=1#!/café au lait", ["/other?x=1#!/caf%C3%A9%20au%20lait"]),
        ("#/a#heading", ["/app/#/a"]),
        ("#/product?id=7&utm_source=mail", ["/app/#/product?id=7"]),
        ("#/", ["/app/"]),
        ("#/guide", []),
        ("#heading", []),
        ("#!", []),
        ("mailto:a@example.org#/a", []),
    ],
)
def test_a_link_keeps_its_route(href, expected):
    assert paths(href) == expected


def test_a_site_that_is_not_rendered_has_no_routes():
    assert paths("#/a", "/b#!c", on="/", reads_routes=False) == ["/b"]
    assert Site(name="test", start_urls=f"{HOME}/#/a").start_urls == (f"{HOME}/",)
    assert add_job(None, [Addition(f"{HOME}/#/a")], (), rechecks=False).added_urls == (f"{HOME}/",)


def test_links_to_headings_by_id_are_not_pages():
    assert paths("#/guide?id=caf%c3%a9", "#/faq?id=why", html='<h2 id="café">Café</h2>') == ["/app/#/faq"]


def test_start_urls_added_urls_and_sitemaps_keep_their_routes():
    url = f"{HOME}/#/a"
    assert Site(name="test", render="auto", start_urls=url).start_urls == (url,)
    assert add_job(None, [Addition(url)], (), rechecks=False, keeps_routes=True).added_urls == (url,)
    assert known_form_of(url) == url
    for listing in (url, f"<urlset><url><loc>{url}</loc></url></urlset>"):
        assert [entry.url + entry.route for entry in read_listing(listing.encode(), HOME).entries] == [url]


@pytest.mark.parametrize(("location", "expected"), [("/new", "/new#/a"), ("/new#/b", "/new#/b"), ("/new#top", "/new")])
def test_a_redirect_treats_the_route_as_a_browser_does(location, expected):
    chain = RedirectChain(f"{HOME}/old#/a", keeps_routes=True)
    chain.follow(location, is_permanent=True)
    assert (chain.url, chain.address) == (HOME + expected, f"{HOME}/new")


@given(st.text("#/!?&=%2Fé a\x00") | st.text())
def test_a_normal_route_is_printable_ascii_and_stays_as_it_is(fragment):
    route = urls.route_of(f"{HOME}/#{fragment}")
    assert all("!" <= character <= "~" for character in route)
    assert urls.route_of(f"{HOME}/{route}") == route
