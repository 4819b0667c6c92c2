import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from benchmarks.main_text import fit
from sitedex.extract.formats.html.blocks import Layout
from sitedex.extract.formats.html.main_text import choice
from sitedex.extract.formats.html.main_text.overlap import shares_in
from tests.extract.formats.html.test_page import PROSE, all_text, json_ld, read

TITLE = "<title>Ferries | Harbour</title>"
COMMENTS = "".join(
    f"<div class=comment><p class=author>Reader {n}</p><div class=comment-body><p>I took boat {n} last summer, and "
    "can say that the tea on board was every bit as good as the view.</p></div></div>"
    for n in range(12)
)
TEASERS = "".join(f"<li><a href=/{n}>Walk {n} along the coast</a><p>Set out early, before the…</p>" for n in range(5))
ARTICLE = (
    "<div class=menu><a href=/>Home</a> <a href=/shop>Shop</a></div>"
    f"<main><article><h1>Ferries</h1>{PROSE}<h2 id=fares>Fares</h2>"
    "<table><tr><th>Who<th>Free<tr><td>Child<td>Yes<tr><td>Dog<td>Yes</table><pre>fare --all</pre>"
    "<p>Tickets are sold on board, and the crew takes cards as well as cash.</p></article>"
    f"<div class=related><h2>Related articles</h2><ul>{TEASERS}</ul></div><div id=comments>{COMMENTS}</div></main>"
)
OWN = "<h1>Hours</h1><p>We open at nine.</p>"
NOTICE = "<p>We and our partners store cookies on your device, to count visits and to select advertising.</p>"


def test_an_article_loses_its_menu_teasers_and_comments_to_the_margins():
    document = read(ARTICLE, TITLE)
    assert document.content.startswith("Ferries\nOn day 0")
    assert document.content.endswith("as well as cash.")
    assert {"Home Shop", "Reader 3", "Walk 2 along the coast"} <= set(document.margins)


@pytest.mark.parametrize("method", ["auto", "trafilatura"])
def test_either_method_keeps_sections_anchors_and_tables(method):
    fares = read(ARTICLE, TITLE, main_text=method).sections[1]
    assert (fares.anchor, fares.headings) == ("fares", ["Ferries", "Fares"])
    assert "| Child | Yes |\n| Dog | Yes |\n\n```\nfare --all\n```" in fares.markdown


def test_the_comments_of_a_forum_are_its_content():
    thread = f"<main><h1>Ferries</h1>{COMMENTS}</main><div class=sidebar>Members online</div>"
    content = read(thread, TITLE + json_ld({"@type": "DiscussionForumPosting"})).content
    assert [f"I took boat {n} " in content for n in range(12)] == [True] * 12
    assert "Members" not in content


@pytest.mark.parametrize(
    ("body", "method", "is_asked"),
    [
        (f"<main>{PROSE}</main>", "auto", False),
        (ARTICLE, "auto", False),
        (f"<div><h1>Ferries</h1>{PROSE}</div><h2>Recent walks</h2><ul>{TEASERS}</ul>", "auto", True),
        (f"<main>{PROSE}</main>", "trafilatura", True),
    ],
    ids=["plain", "marked", "unmarked", "always"],
)
def test_when_trafilatura_is_asked(monkeypatch, body, method, is_asked):
    calls, real = [], choice.trafilatura_text
    monkeypatch.setattr(choice, "trafilatura_text", lambda html, quick: calls.append(html) or real(html, quick=quick))
    assert "On day 9" in read(body, TITLE, main_text=method).content
    assert bool(calls) == is_asked


def test_a_manuals_section_on_clutter_is_content():
    body = f"<main>{PROSE}<section id=comments><h2>Comments</h2>Begin with #</section></main>"
    assert read(body).content.endswith("Comments\nBegin with #")


def test_another_extractors_text_is_traced_to_its_blocks():
    line = "The ferry leaves at nine"
    blocks = Layout(LexborHTMLParser(f"<p>nine<p>Shop<p>{line}<ul><li>Oban<li>Mull</ul><p>{line}").body).blocks
    assert shares_in(f"{line}\n- Oban\n- Mull", blocks) == [0, 0, 1, 1, 1, 0]


def test_fitting_gives_a_weight_for_each_feature_that_has_one():
    page = {"html": TITLE + ARTICLE, "main_content": LexborHTMLParser(PROSE).text(separator="\n")}
    weights = fit([page])
    assert list(weights) == list(json.loads(choice.WEIGHTS_FILE.read_text()))
    assert weights["ends a sentence"] > 0 > weights["after comments or a footer"]


@pytest.mark.parametrize("settings", [{}, {"main_text": "trafilatura"}, {"content_selector": "body"}])
@pytest.mark.parametrize(
    "notice",
    [
        f"<div class=cookieBanner><h2>Your privacy</h2>{NOTICE * 9}</div>",
        f"<div id=cookies>{NOTICE}<a href=/policy>More</a></div>",
        f"<div role=dialog><h1>Welcome</h1><div>{NOTICE * 40}</div><button>Reject all</button></div>",
        f"<div class=x7><h2>Before you go on</h2>{NOTICE}<div><input type=submit value=Accept></div></div>",
        "<section>Wir verwenden Cookies für Werbung. <button>Alle akzeptieren</button></section>",
    ],
    ids=["named", "short", "dialog", "unnamed", "german"],
)
def test_a_consent_notice_is_nowhere(notice, settings):
    assert all_text(read(f"{notice}<div>{OWN}</div>", **settings)) == "Hours\nWe open at nine. Hours"


@pytest.mark.parametrize(
    "body",
    [
        f"<div class=cookie-policy><h1>Our policy</h1>{NOTICE}</div>",
        f"<main><h1>Help</h1><section id=cookie-banner>{NOTICE}<button>Copy</button></section></main>",
        f"<h1>Help</h1><div id=cookies><h2>Cookies</h2>{NOTICE}<a href=/accept>Accept</a></div>",
        f"<div class=consent-open><h1>Help</h1>{PROSE}{NOTICE}<button>OK</button></div>",
    ],
)
def test_text_about_cookies_is_content(body):
    assert "store cookies" in read(body).content
