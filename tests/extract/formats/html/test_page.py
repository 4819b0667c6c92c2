import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract.formats.html import page
from sitedex.extract.reader import read_document
from sitedex.reasons import Reason, Rejected

PROSE = "".join(
    f"<p>On day {n} the ferry left the harbour at high water, and the crew logged the wind and the weather.</p>"
    for n in range(10)
)


def read(body, head="", **settings):
    html = f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"
    return read_document(Download("https://example.org/a", html.encode()), ExtractSettings(**settings))


def all_text(document):
    return " ".join([document.content, *document.headings, *document.margins])


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def test_text_is_divided_into_content_headings_and_margins():
    document = read(
        "<header><h1>Harbour Office</h1></header><nav><h2>Menu</h2><a href=/>Home</a></nav>"
        f"<main><h1>Ferries<a href='#top'>¶</a></h1>{PROSE}<h2>See <em>also</em></h2></main>"
        "<aside><h3>Puffins</h3>Seen in<br>June</aside><footer>Imprint</footer>"
        "<script>tracker()</script><style>.red {}</style><noscript>Enable scripts</noscript><!-- draft -->"
    )
    assert document.content.startswith("Ferries\nOn day 0 the ferry")
    assert "On day 9" in document.content
    assert document.headings == ["Ferries", "See also"]
    assert document.margins == ["Harbour Office", "Puffins", "Seen in", "June"]
    assert not [
        word for word in ["Menu", "Imprint", "tracker", ".red", "Enable", "draft"] if word in all_text(document)
    ]


def test_a_manual_without_a_content_container_keeps_its_headings_and_code():
    code = '<pre><span class="n">tide</span><span class="o">.</span><span class="n">rise</span>()\n    done</pre>'
    document = read(f'<div class="navheader">Prev</div><div><h2>Synopsis</h2>{code}<h2>Notes</h2>{PROSE}</div>')
    assert document.headings == ["Synopsis", "Notes"]
    assert document.content.startswith("Synopsis\ntide.rise()\n    done\nNotes\n")
    assert "Prev" not in all_text(document)


def test_a_listing_is_kept_whole():
    cards = "".join(f"<article><h2>Boat {n}</h2><p>{'A sturdy little boat. ' * 15}</p></article>" for n in range(9))
    assert all(f"Boat {n}" in read(f"<main>{cards}</main>").content for n in (0, 8))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<main><p>Closed today.</p></main>", "Closed today."),
        ("Closed <b>to</b>day.", "Closed today."),
        ("<aside>Closed today.</aside>", "Closed today."),
        ("<p>Closed to\0day.</p>", "Closed today."),
        (f'<p>Write &lt;script&gt; and &lt;a b="c"&gt; first.</p>{PROSE}', 'Write <script> and <a b="c"> first.'),
        (f"<div><p>Photo of the week</p></div><form><div>{PROSE}</div></form>", "On day 9"),
        (f"<nav><a href=/>Home</a>{PROSE}", "On day 9"),
        (f"<div id=app></div><noscript>{PROSE}</noscript>", "On day 9"),
        ("<div>" * 400 + PROSE, "On day 9"),
        ("<p>" + " ".join(f"w{n}" for n in range(110_000)), "w109998 w109999"),
    ],
    ids=["short", "bare", "aside", "nul", "escaped", "form", "unclosed", "noscript", "deep", "long"],
)
def test_awkward_pages_keep_their_text(body, text):
    assert text in read(body).content


def test_a_main_element_that_holds_only_a_banner_is_passed_over():
    document = read(f"<div role=main><h1>Welcome</h1></div><section><h2>Log</h2>{PROSE}</section>")
    assert (document.headings, "On day 9" in document.content) == (["Welcome", "Log"], True)


def test_an_index_of_links_is_content():
    entries = "".join(f"<li><a href=/{n}>Harbour number {n}</a></li>" for n in range(60))
    document = read(f"<h1>Index</h1><p>{'Every harbour is listed here. ' * 12}</p><div><ul>{entries}</ul></div>")
    assert (document.content.endswith("Harbour number 59"), document.margins) == (True, [])


def test_a_frameset_is_known_by_its_title():
    html = b"<html><title>Tides</title><frameset><frame src=a></frameset></html>"
    document = read_document(Download("https://example.org/", html), ExtractSettings())
    assert (document.title, document.content) == ("Tides", "")


def test_markup_past_the_limit_is_cut_and_noted(monkeypatch):
    monkeypatch.setattr(page, "MAX_MARKUP_LENGTH", 500)
    document = read(PROSE)
    assert (document.truncation, "On day 9" in document.content) == ("markup cut at 500 characters", False)


TAGS = [
    "p",
    "div",
    "li",
    "td",
    "table",
    "h2",
    "aside",
    "main",
    "article",
    "pre",
    "form",
    "figure",
    "header",
    "span",
    "a",
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["", "/"]), st.sampled_from(TAGS)), max_size=30))
def test_no_visible_word_is_lost(tags):
    soup = "".join(f"<{slash}{tag}> word{n}x " for n, (slash, tag) in enumerate(tags))
    text = all_text(read(PROSE + soup))
    assert [n for n in range(len(tags)) if f"word{n}x" not in text] == []


def test_content_selector_keeps_all_that_it_matches_once_and_nothing_else():
    document = read(
        f"<h1>Outside</h1>{PROSE}<aside class=x><h2>Notes</h2><p class=x>One <b class=ad>buy</b></p></aside>"
        "<div class=ad><p class=x>Buy more</p></div><nav class=x>Two<script>a()</script></nav>",
        content_selector=".x",
        remove_selectors=[".ad"],
    )
    assert (document.content, document.headings, document.margins) == ("Notes\nOne\nTwo", ["Notes"], [])


@pytest.mark.parametrize("selector", ["html", "body", "*", "p, p"])
def test_content_selector_may_match_widely(selector):
    assert read("<p>One</p>", "<title>Title</title>", content_selector=selector).content == "One"


def test_content_selector_that_matches_nothing_is_named():
    with pytest.raises(Rejected, match="content_selector") as raised:
        read(PROSE, content_selector="#missing")
    assert raised.value.reason == Reason.NO_TEXT


def test_removed_text_is_nowhere():
    document = read(
        f"<div class=ad><h2 class=ad>Lottery</h2></div><p>Casino</p>{PROSE}<aside>Bingo</aside>",
        json_ld({"@type": "Article", "articleBody": "Lottery " * 200}),
        remove_selectors=[".ad", ".ad + p", "aside"],
    )
    assert not [word for word in ["Lottery", "Casino", "Bingo"] if word in repr(document)]


def test_metadata_from_meta_tags():
    document = read(
        f"<svg><title>Icon</title></svg>{PROSE}<time datetime=2020-01-01>then</time>",
        "<title>\n Tides &amp; Ferries |\n Harbour </title><meta property=og:title content=Short>"
        '<META CONTENT="Tides, ferry times; tides" NAME="Keywords"><meta name=description content=" When  to sail">'
        '<meta name=author content="Harbour Office"><meta property=article:published_time content=2024-03-05T10:00Z>',
    )
    assert (document.title, document.description) == ("Tides & Ferries | Harbour", "When to sail")
    assert (document.keywords, document.author) == (["Tides", "ferry times"], "Harbour Office")
    assert (str(document.published_at), document.language) == ("2024-03-05 10:00:00+00:00", "en")


def test_metadata_from_json_ld():
    graph = [
        {"@type": "Organization", "description": "A publisher", "geo": {"latitude": 1, "longitude": 2}},
        {"@type": "Person", "@id": "#desk", "name": "News Desk"},
        {
            "@type": "Article",
            "headline": "Ebb &amp; flow",
            "author": [{"@id": "#desk"}, "Pilots"],
            "datePublished": "2024",
        },
    ]
    broken = '<script type="application/ld+json">{oops</script>' + json_ld([1, None, {"author": {"name": {}}}])
    document = read(PROSE, broken + json_ld({"@graph": graph}))
    assert (document.title, document.author, document.published_at.year) == ("Ebb & flow", "News Desk; Pilots", 2024)
    assert (document.description, document.latitude) == (None, None)


def test_metadata_from_the_body():
    document = read(
        "<h1>Tides</h1><p itemprop=author>By <b itemprop=name>News Desk</b></p><time datetime=2023-07-01>July</time>",
        "<meta name=date content=soon><meta property=article:author content=https://example.org/desk>",
    )
    assert (document.title, document.author, document.published_at.year) == ("Tides", "News Desk", 2023)


@pytest.mark.parametrize(
    "html",
    [
        '<meta name=ICBM content="51.5, -0.25">',
        '<meta name=ICBM content="151.5, 0"><meta name=geo.position content="51.5;-0.25">',
        "<meta property=place:location:latitude content=51.5><meta property=place:location:longitude content=-0.25>",
        "<meta property=og:latitude content=51.5><meta property=og:longitude content=-0.25>",
        "<div itemprop=geo><meta itemprop=latitude content=51.5><span itemprop=longitude>-0.25</span></div>",
        json_ld({"@type": "Event", "location": {"geo": {"latitude": 51.5, "longitude": "-0.25"}}}),
    ],
)
def test_positions(html):
    document = read(html + PROSE)
    assert (document.latitude, document.longitude) == (51.5, -0.25)


def test_highlighted_code_keeps_its_text_and_can_still_be_selected():
    code = '<pre><span class="k">def</span> <span class="nf">rise</span>():<span class="c1"># spring tide</span></pre>'
    download = Download("https://example.org/", f"<html><body><main>{code}</main></body></html>".encode())
    assert read_document(download, ExtractSettings()).content == "def rise():# spring tide"
    assert read_document(download, ExtractSettings(remove_selectors=[".c1"])).content == "def rise():"
