"""A page's other views are not requested."""

import pytest

from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.store.state.frontier import Candidate, Via

HOME = "https://example.org"


def reason(path, found_on, via=Via.LINK, depth=1, **settings):
    admission = Admission(Site(**{"name": "wiki", "start_urls": [f"{HOME}/"]} | settings))
    return admission.judge(Candidate(url=HOME + path, found_via=via, depth=depth), HOME + found_on).reason


@pytest.mark.parametrize(
    ("path", "found_on"),
    [
        ("/w/index.php?title=Tides&oldid=61", "/wiki/Mill"),
        ("/w/index.php?title=Tides&action=history", "/wiki/Tides"),
        ("/index.php?title=High_tide&action=info", "/index.php/High_tide"),
        ("/wiki/Special%3AWhatLinksHere/Tides", "/wiki/Tides"),
        ("/doku.php?id=tides&rev=1700000000", "/doku.php?id=start&do=recent"),
        ("/doku.php?id=tides&do=", "/doku.php?id=tides&do=index"),
        ("/images/archive/e/e0/20200101120000%21Plan.pdf", "/wiki/File:Plan.pdf"),
        ("/post/?replytocom=7", "/"),
        ("/post?id=4&print=1", "/post?id=4"),
        ("/shop?sort=price&dir=asc", "/shop?sort=name&page=3"),
        ("/files/?C=M;O=A", "/files/"),
    ],
)
def test_other_views(path, found_on):
    assert reason(path, found_on) == "other_view"


@pytest.mark.parametrize(
    ("path", "found_on"),
    [
        ("/shop?sort=name", "/"),
        ("/shop?sort=name&page=2", "/shop"),
        ("/shop?sort=name&page=1", "/shop?sort=name&page=2"),
        ("/shop?kind=lamp&sort=name", "/shop"),
        ("/post/1?print=1", "/post/5"),
        ("/index.php?action=history", "/index.php?action=team"),
        ("/index.php?action=history", "/index.php"),
        ("/sheet?part=7&rev=B", "/sheet?part=7"),
        ("/docs/print", "/docs/"),
        ("/wiki/Special:AllPages", "/wiki/Tides"),
        ("/doku.php?id=start&do=index", "/doku.php?id=start"),
    ],
)
def test_pages_of_their_own(path, found_on):
    assert reason(path, found_on) is None


def test_a_view_of_the_whole_site_is_read_only_from_a_start_page():
    assert reason("/doku.php?id=tides&do=index", "/doku.php?id=tides", depth=2) == "other_view"


@pytest.mark.parametrize("view", ["/index.php?title=Tides&action=history", "/doku.php?id=tides&do=recent"])
def test_a_pattern_for_the_pages_does_not_reach_their_views(view):
    assert reason(view, "/", include=[r"\.php\?(title|id)="]) == "other_view"
    assert reason(view, "/", include=["=(history|recent)"]) is None


def test_what_still_reaches_a_view():
    view = "/index.php?title=Caf%C3%A9&oldid=61"
    assert reason(view, "/", include=["example", "title=Caf%C3%A9"]) == "other_view"
    assert reason(view, "/", include=["example", "oldid="]) is None
    assert reason(view, "/", start_urls=[HOME + view]) is None
    assert reason("/shop?sort=name", "/shop", Via.REDIRECT) is None


def test_a_stored_revision_is_removed_without_a_request(index, website, monkeypatch):
    pages = website.fill(4)
    website.add("/p0", links=["/p0?rev=3"])
    website.add("/p0?rev=3")
    with monkeypatch.context() as earlier:
        earlier.setattr("sitedex.discover.admission.is_other_view", lambda *_: False)
        index.crawl()
    assert "/p0?rev=3" in index.paths

    index.crawl()

    assert (index.paths, index.state("/p0?rev=3")) == ({"/", *pages}, ("skipped", "other_view"))
    assert len(website.visits_to("/p0?rev=3")) == 1


def test_a_login_link_is_no_failure_but_a_locked_page_is(index, website):
    website.add("/", links=["/wp-login.php", "/signin?next=/", "/rota"])
    website["/signin?next=/"] = website["/rota"] = '<title>Log in</title><form><input type="password"></form>'

    index.crawl()

    assert index.state("/wp-login.php") == index.state("/signin?next=/") == ("skipped", "login_link")
    assert (index.state("/rota"), website.visits_to("/wp-login.php")) == (("failed", "login_page"), [])
