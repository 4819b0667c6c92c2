"""A list is followed to its end, unless it has none."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.discover import pagination
from sitedex.discover.pagination import MAX_BARREN_PAGES, NextPage, items_among, next_pages, step_to
from sitedex.document import Link
from tests.support.website import Response, article, redirect

HOME = "https://example.org"


@pytest.mark.parametrize(
    ("here", "there", "expected"),
    [
        ("/blog/page/2/", "/blog/page/3", NextPage()),
        ("/blog/index.html", "/blog/page2.html", NextPage(2)),
        ("/?tag=a&paged=2", "/?paged=5&tag=a", NextPage(3)),
        ("/?p=7", "/?p=7&cpage=1", NextPage()),
        ("/threads/7/", "/threads/7/page-2", NextPage(2)),
        ("/topic?t=9&start=25", "/topic?t=9&start=50", NextPage()),
        ("/news?tx%5BcurrentPage%5D=2", "/news?tx%5BcurrentPage%5D=3", NextPage()),
        ("/archive/", "/archive/2", NextPage(is_a_guess=True)),
        ("/news/index_2.html", "/news/index_3.html", NextPage(is_a_guess=True)),
        ("/archive/2", "/archive/9", None),
        ("/blog?page=3", "/blog?page=2", None),
        ("/blog?page=2", "/blog?page=3&sort=new", None),
        ("/blog/page/2", "/news/page/3", None),
        ("/?page_id=2", "/?page_id=3", None),
        ("/calendar?month=1", "/calendar?month=2", None),
        ("/p1", "/p2", None),
    ],
)
def test_a_higher_page_number(here, there, expected):
    assert next_pages(HOME + here, [Link(HOME + there)]).get(HOME + there) == expected


@pytest.mark.parametrize(
    ("here", "onward", "items", "others"),
    [
        ("/", "/page/2/", ["/post-1"], ["/page/9/"]),
        ("/page/7/", "/page/8/", ["/post-7", "/2019/05/12"], ["/page/6/", "/page/7/feed", "/in?to=%2Fpage%2F7%2F"]),
        ("/b?page=7", "/b?page=8", ["/b?id=120&page=7", "/?p=1234"], ["/b?page=7&print=1", "/b?sort=up&page=8"]),
        ("/c?month=50", "/c?month=51", ["/fair"], ["/c?month=62", "/day?month=50&day=31"]),
        ("/c/2001/05", "/c/2001/06", ["/fair-2001"], ["/c/2001/05/ical", "/day/2001-04-30", "/week?year=2001&w=52"]),
    ],
)
def test_what_an_empty_page_links_to_is_no_item(here, onward, items, others):
    found = items_among([HOME + path for path in items + others], HOME + here, HOME + onward)
    assert found == [HOME + path for path in items]


@given(st.lists(st.integers(1, 10**9), min_size=MAX_BARREN_PAGES + 1, max_size=2 * MAX_BARREN_PAGES))
def test_a_barren_chain_gains_at_most_its_allowance(strides):
    depth = barren_pages = 0
    for stride in strides:
        step = step_to(NextPage(stride), barren_pages, brings_something_new=False)
        depth, barren_pages = depth + step.depth, step.barren_pages
    assert depth >= len(strides)


@pytest.fixture
def short_allowance(monkeypatch):
    monkeypatch.setattr(pagination, "MAX_BARREN_PAGES", 3)


def blog(website, pages):
    """Its links lack the slash, so each leads through a redirect."""
    for number in range(1, pages + 1):
        older = f'<link rel="next" href="/older/{number + 1}">' if number < pages else ""
        website.add("/" if number == 1 else f"/older/{number}/", links=[f"/post-{number}"], head=older)
        website[f"/older/{number}"] = redirect(f"/older/{number}/")
        website.add(f"/post-{number}")
    return {f"/post-{number}" for number in range(1, pages + 1)}


@pytest.mark.usefixtures("short_allowance")
def test_a_list_is_followed_to_its_end_and_an_endless_one_is_not(index, website):
    def empty_page(visit):
        name, _, number = visit.path.partition("&")[0].partition("=")
        if name != "/calendar?month":
            return Response(status=404)
        onward = f'<a rel="next" href="{name}={int(number) + 1}">Next</a>'
        return article(visit.path, links=[f"{name}={number}&day=1"], extra="" if "&" in visit.path else onward)

    posts = blog(website, 9)
    website["/sitemap.xml"] = "\n".join(website.url(f"/post-{number}") for number in range(1, 7))
    website.otherwise = empty_page
    index.settings |= {"max_depth": 2, "start_urls": [website.url(path) for path in ("/", "/calendar?month=1")]}
    index.crawl()
    paths = index.paths

    assert posts < paths
    assert (index.urls["/older/9/"].depth, index.urls["/post-9"].depth) == (0, 1)
    assert index.state("/calendar?month=5") == ("skipped", "max_depth")

    index.sql("update sitedex.page set scan_rules = null")
    index.crawl()
    assert index.paths == paths


@pytest.mark.usefixtures("short_allowance")
@pytest.mark.parametrize("name", ["/book?page=", "/book/"])
def test_a_numbered_text_is_read_to_its_end_and_the_empty_pages_after_it_are_not(index, website, name):
    def page(visit):
        if not visit.path.startswith(name):
            return Response(status=404)
        number = int(visit.path.removeprefix(name))
        seed = visit.path if number <= 12 else "empty"
        return article(seed, f"This is page {number}.", links=[f"{name}{number + 1}"])

    website.otherwise = page
    index.settings |= {"max_depth": 2, "start_urls": [website.url(f"{name}1")]}
    index.crawl()

    assert {f"{name}{number}" for number in range(1, 13)} <= index.paths
    assert len(index.urls) < 22


def test_a_list_that_was_cut_off_under_earlier_rules_is_completed_in_one_crawl(index, website, monkeypatch):
    posts = blog(website, 8)
    index.settings["max_depth"] = 4
    with monkeypatch.context() as earlier:
        earlier.setattr("sitedex.discover.following.next_pages", lambda *_: {})
        earlier.setattr("sitedex.fetch.scan.RULES_VERSION", 1)
        index.crawl()
    assert len(posts & index.paths) == 4

    index.crawl()

    assert posts < index.paths
