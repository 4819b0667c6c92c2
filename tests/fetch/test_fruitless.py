"""A kind of URL that keeps giving nothing is given up, and nothing of use is lost by that."""

import pytest

from sitedex.discover.url_kinds import kind_of
from sitedex.fetch import fruitless
from tests.support.website import Response, article

NOINDEX = '<meta name="robots" content="noindex">'
ITEMS = [f"/item?n={number}" for number in range(30)]


@pytest.fixture(autouse=True)
def quick_to_give_up(index, monkeypatch):
    monkeypatch.setattr(fruitless, "PATIENCE", 3)
    monkeypatch.setattr(fruitless, "TRIED_AGAIN", 8)
    index.settings |= {"concurrency": 1, "delay": 0.001}  # So that results are stored two at a time.


def hidden(website, paths):
    for path in paths:
        website.add(path, head=NOINDEX)


def left_out(index):
    return {path for path, row in index.urls.items() if row.reason == "fruitless"}


@pytest.mark.parametrize(
    ("path", "found_on", "kind"),
    [
        ("/w?title=High+tide&view=source", "/wiki/High_tide", "/w?title=*&view=source"),
        ("/a/b/c/druck", "/a/b/c", "/*/druck"),
        ("/enter?next=%2Fa%2Fb", "/a/b", "/enter?next=/*"),
        ("/user/123", "/a", "/user/0"),
        ("/tag/tides", "/a", "/tag/tides"),
    ],
)
def test_kinds(path, found_on, kind):
    assert kind_of(f"https://h{path}", f"https://h{found_on}") == f"h{kind}"


@pytest.mark.parametrize("is_a_copy", [False, True])
def test_views_are_given_up_in_each_crawl_unless_include_names_them(index, website, is_a_copy):
    pages = website.fill(24)
    for page in pages:
        website.add(page, links=[f"{page}?v=druck"])
        website[f"{page}?v=druck"] = website.answers[page] if is_a_copy else article(page, head=NOINDEX)

    for _ in range(2):
        website.visits.clear()
        index.crawl()
        requested = {visit.path for visit in website.visits if "druck" in visit.path}
        assert 4 < len(requested) < 10
        assert (index.paths, len(left_out(index) - requested)) == ({"/", *pages}, 24 - len(requested))
    assert {
        row.unchecked_for for row in index.sql("select * from sitedex.link_targets where reason = 'fruitless'")
    } == {"rule"}

    index.settings["include"] = [website.origin, "v=druck"]
    index.crawl()
    assert not left_out(index)


def test_a_kind_that_proves_useful_late_is_read_whole(index, website):
    website.add("/", links=ITEMS)
    hidden(website, ITEMS[:15])
    for path in ITEMS[15:]:
        website.add(path)

    index.crawl()
    assert (index.paths, left_out(index)) == ({"/", *ITEMS[15:]}, set())

    index.settings["recrawl"] = "adaptive"
    index.sql("update sitedex.page set recheck_interval = '1 day' where status = 'indexed'")
    website.add(ITEMS[14])
    index.crawl()
    assert (ITEMS[14] in index.paths, left_out(index)) == (True, set())


@pytest.mark.parametrize("status", [404, 403])
def test_errors_give_nothing_up(index, website, status):
    website.add("/", links=ITEMS)
    website.otherwise = Response("No", status)
    index.crawl()
    assert all(map(website.visits_to, ITEMS))


def test_hidden_lists_that_lead_to_documents_are_read(index, website):
    website.add("/", links=ITEMS[:12])
    for path in ITEMS[:12]:
        website.add(path, head=NOINDEX, links=[f"{path}&full"])
        website.add(f"{path}&full")
    index.crawl()
    assert len(index.paths) == 13
