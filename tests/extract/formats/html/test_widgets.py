"""Tabs, closed panels and furniture."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple
from selectolax.lexbor import LexborHTMLParser

from sitedex.extract.formats.html.blocks import Layout
from sitedex.extract.formats.html.main_text.roles import BoxRole, Roles
from sitedex.platforms import platforms
from tests.extract.formats.html.test_main_text import ARTICLE, TITLE
from tests.extract.formats.html.test_page import PROSE, all_text, read

ONE, TWO = "<p>Open the port.</p>", "<pre>open hatch</pre>"
PANELS = f"<div role=tabpanel>{ONE}</div><div role=tabpanel hidden>{TWO}</div>"
LABELS = "<label>Ubuntu</label><label>Windows</label>"


def in_each_kind_of_page(html):
    """The text that follows the prose: of a manual, of a page with clutter, and by a selector."""
    documents = [
        read(f"<main>{PROSE}{html}<h2>Fares</h2></main>"),
        read(ARTICLE.replace(PROSE, PROSE + html), TITLE),
        read(f"<main>{PROSE}{html}<h2>Fares</h2></main>", content_selector="main"),
    ]
    return {each.content.rpartition("the weather.\n")[2].partition("\nFares")[0] for each in documents}


@pytest.mark.parametrize(
    "html",
    [
        f"<div><ul role=tablist><li role=tab>Ubuntu<li role=tab>Windows</ul><div>{PANELS}</div></div>",
        "<nav><button role=tab aria-controls=b>Windows</button><button role=tab aria-controls=a>Ubuntu</button></nav>"
        f"<div id=a>{ONE}</div><div id=b class=hidden>{TWO}</div>",
        "<p><b role=tab id=b>Windows</b><b role=tab id=a>Ubuntu</b></p>"
        f"<div role=tabpanel aria-labelledby=a>{ONE}</div><div role=tabpanel aria-labelledby=b hidden>{TWO}</div>",
        f"<div><div class=tabbed-labels>{LABELS}</div><div><div class=tabbed-block>{ONE}</div>"
        f"<div class=tabbed-block>{TWO}</div></div></div>",
        f"<div class=vp-code-group><div class=tabs>{LABELS}</div><div class=blocks><div>{ONE}</div><div>{TWO}</div>"
        "</div></div>",
        "<ul class='nav nav-tabs'><li><a href=#a>Ubuntu</a><li><a href=#b>Windows</a></ul>"
        f"<div id=a>{ONE}</div><div id=b style='display:none'>{TWO}</div>",
    ],
    ids=["order", "controls", "labelled", "mkdocs", "vitepress", "bootstrap"],
)
def test_each_tab_stands_under_its_label(html):
    assert in_each_kind_of_page(html) == {"Ubuntu\nOpen the port.\nWindows\nopen hatch"}


def test_a_label_is_in_the_section_that_its_panel_begins():
    panels = "<div role=tabpanel><h2>Apt</h2>One</div><div role=tabpanel> <h2>Brew</h2>Two</div>"
    sections = read(f"<main><b role=tab>Linux</b><b role=tab>Mac</b>{panels}</main>").sections
    assert [section.text for section in sections] == ["Apt\nLinux\nOne", "Brew\nMac\nTwo"]


def test_tabs_in_a_tab():
    inner = f"<div><ul><li role=tab>Ubuntu<li role=tab>Windows</ul><div>{PANELS}</div></div>"
    outer = f"<ul><li role=tab>Desk<li role=tab>Phone</ul><div role=tabpanel>{inner}</div><div role=tabpanel>Tap.</div>"
    assert read(f"<main>{outer}</main>").content == "Desk\nUbuntu\nOpen the port.\nWindows\nopen hatch\nPhone\nTap."


@pytest.mark.parametrize(
    "html",
    [
        "<div class=faq><b>Leaks</b><div style='display: none'>{}</div></div>",
        "<button aria-expanded=false aria-controls=a>Leaks</button><div id=a hidden>{}</div>",
        "<div><a href='#'>Leaks</a></div><div class=hidden>{}</div>",
        "<details class=dropdown><summary>Leaks</summary>{}</details>",
        "<p>Leaks</p><section hidden=until-found>{}</section>",
    ],
)
def test_a_closed_panel_is_main_text(html):
    assert in_each_kind_of_page(html.format("<p>Empty the urn.</p>")) == {"Leaks\nEmpty the urn."}


@pytest.mark.parametrize(
    "html",
    [
        "<div hidden><p>Your message was sent.</p></div>",
        "<button>Pages</button><div class=dropdown hidden><a href=/sent>Your message was sent.</a></div>",
    ],
)
def test_other_hidden_text_is_not(html):
    hidden = Roles(Layout(LexborHTMLParser(PROSE + html).body)).boxes[BoxRole.HIDDEN]
    assert [box.node.text() for box in hidden] == ["Your message was sent."]


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Ebb<a href=#ebb>\uf0c1</a></h2>",
        "<h2>Ebb<a href=/a#ebb><img src=a.png alt='Link to this part'></a></h2>",
        "<h2>Ebb <a class=header-anchor href=#ebb><i class=material-icons>link</i></a></h2>",
        "<h2><a class=header-anchor href=#ebb>Ebb</a></h2>",
        "<div><h2>Ebb</h2><a class=anchor-link href=#ebb><span>Section titled Ebb</span></a></div>",
        "<h2>Ebb<span class=mw-editsection>[<a href=/edit>Bearbeiten</a>]</span></h2>",
        "<h2>Ebb <a href=/edit>[edit]</a></h2>",
        "<a href=#menu>Jump to navigation</a><h2>Ebb</h2><div class=printfooter>Retrieved from here</div>",
        "<h2>Ebb</h2><button><div>Copy code</div></button><button class=copy-button>Kopieren</button>",
        "<h2>Ebb</h2><p><a href=#top>↑ Back to top</a> <a href=#ref1>↩︎</a></p>",
    ],
)
@pytest.mark.parametrize("settings", [{}, {"content_selector": "main"}])
def test_furniture_is_nowhere(html, settings):
    assert all_text(read(f"<main>{html}</main>", **settings)) == "Ebb Ebb"


def test_controls_amid_clutter_are_no_main_text():
    controls = "<button><div>Book now</div></button><p><a class=btn href=/map>See the map</a></p><label>Seats</label>"
    document = read(ARTICLE.replace(PROSE, PROSE + controls), TITLE)
    assert "the weather.\nFares" in document.content


TAGS = "sup sub del pre td table li h2 dt math mfrac svg label button nav details div span a".split()
ATTRIBUTES = ["", "role=tab", "role=tabpanel", "hidden", "class=math", "style=line-through", "href=#a", "id=a", "class"]
STARTS = st.builds("<{} {}>".format, st.sampled_from(TAGS), st.sampled_from(ATTRIBUTES))
PIECES = st.sampled_from(
    ["1", "a b", "\\(x\\)", "<img alt='one two three'>", "<input type=checkbox>", "<!-- -->", "</div>"]
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(STARTS | PIECES, max_size=15))
def test_no_mixture_of_widgets_costs_the_text_before_it(pieces):
    assert read("<p>Tides</p>" + "".join(pieces), content_selector="body").content.startswith("Tides")


def test_each_selector_of_a_platform_is_valid_and_needs_all_its_classes():
    for selector in (selector for selectors in astuple(platforms().markup) for selector in selectors):
        assert LexborHTMLParser("<p>").css(selector) == []
        assert re.fullmatch(r"[^,(]*\.\w[^,(]*", selector)


@pytest.mark.parametrize(
    "tabs",
    [
        "<nav><button role=tab aria-controls=a>Linux</button></nav>"
        "<div id=nav-tabContent><div role=tabpanel id=a><p>Use apt</div></div>",
        "<div><div class=tab-nav><div class=tab-nav-title>&#8203;</div>"
        "<button class=tab-nav-button>Linux</button></div>"
        "<div class=tab-content-container><div class=tab-content><p>Use apt</div></div></div>",
    ],
    ids=["bootstrap", "relearn"],
)
def test_tabs_are_no_clutter(tabs):
    document = read(f"<main><h1>Ferries</h1><img alt='Gulls behind the stern'>{tabs}</main>")
    assert document.content == "Ferries\nGulls behind the stern\nLinux\nUse apt"
