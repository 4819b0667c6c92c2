import pytest

from sitedex.extract.formats.html import byline
from tests.extract.formats.html.test_page import PROSE, json_ld, read


def facts(body, head="", **settings):
    document = read(body, head, **settings)
    return document.author, document.published_at and str(document.published_at.date())


@pytest.mark.parametrize("settings", [{}, {"content_selector": ".text"}])
@pytest.mark.parametrize(
    ("before", "after", "head"),
    [
        ("<p>By Harbour Office</p><p class=date>4 March 2019</p>", "", ""),
        ("", "<div class=meta><a rel=author href=/a>Harbour Office</a> <time datetime=2019-03-04>x</time></div>", ""),
        ("", "", "<meta name=parsely-author content='Harbour Office'><meta name=pubdate content=2019-03-04>"),
        ("<p class=byline>Harbour Office</p>", "", "<link rel=canonical href=https://example.org/2019/03/04/a>"),
    ],
    ids=["under the headline", "at the end", "rare meta tags", "in the address"],
)
def test_a_byline_is_found(before, after, head, settings):
    body = f"<h1>Ferries</h1>{before}<div class=text>{PROSE * 2}</div>{after}"
    assert facts(body, head, **settings) == ("Harbour Office", "2019-03-04")


@pytest.mark.parametrize(
    "wrapper",
    [
        "<div id=comments>{}</div>",
        "<div class=comment>{}</div>",
        "<h2>2 responses</h2><div itemtype=https://schema.org/Comment>{}</div>",
        "<div class=related-posts>{}</div>",
    ],
)
def test_the_byline_of_a_comment_or_a_teaser_is_not_the_pages(wrapper):
    other = "<p class=author>Night Pilot</p><p class=date><time datetime=2024-11-20>then</time></p>"
    comment = json_ld({"@type": "Comment", "author": "Night Pilot", "datePublished": "2024-11-20"})
    assert facts(f"<h1>Ferries</h1><p>They run.</p>{wrapper.format(other)}", comment) == (None, None)


def test_the_date_of_a_change_serves_only_where_there_is_no_other():
    head = "<meta property=article:modified_time content=2024-01-02>"
    assert facts(f"<h1>Ferries</h1><p class=date>4 March 2019</p>{PROSE}", head) == (None, "2019-03-04")
    assert facts(PROSE, head) == (None, "2024-01-02")


@pytest.mark.parametrize("head", ["", "<meta name=author content=Pilots><meta name=date content=2019-03-04>"])
def test_trafilatura_is_not_asked_where_it_could_add_nothing(monkeypatch, head):
    monkeypatch.setattr(byline, "trafilatura_byline", lambda *_: pytest.fail("asked"))
    assert facts(f"<h1>Ferries</h1>{PROSE}", head) == (("Pilots", "2019-03-04") if head else (None, None))
