"""Finds a page's main text among its clutter, with trafilatura."""

import re
from collections.abc import Callable
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitedex.extract.formats.html import markup
from sitedex.sandbox.child import deadline_paused

# trafilatura is made for articles. Of a listing, a product page or a forum it may keep a single paragraph.
_LEAST_SHARE = 1 / 3
_INDEX_LINK_SHARE = 2 / 3  # An index or a table of contents, which it would discard as a menu.
_SHORT_TEXT_LENGTH = 250  # Below this, it would fall back on the whole page itself.
_MAX_HTML_LENGTH = 2_000_000  # Its time grows faster than the page does.
_MOST_LINKS_IN_PROSE = 0.5

# These are matched in the parser's own serialisation, which escapes < in text and quotes every attribute.
_ATTRIBUTE = r' [^\s>]+?="[^"]*"'
_INLINE_TAG = re.compile(
    rf"</?(?:span|code|em|strong|b|i|u|tt|kbd|samp|var|acronym|abbr|small|font|sub|sup|cite|mark)(?:{_ATTRIBUTE})*+>"
)
_TAG_WITH_IDLE_ATTRIBUTES = re.compile(rf"<(a|p|pre|li|dl|dt|dd|table|col|td|th|tr|h[1-6])(?:{_ATTRIBUTE})++>")


def main_text(html: str, region: LexborNode) -> str | None:
    """None where trafilatura cannot serve, and the page's whole main region should count."""
    region_text = "\n".join(markup.blocks(region))
    if len(region_text) < _SHORT_TEXT_LENGTH or markup.link_share(region) > _INDEX_LINK_SHARE:
        return None
    html = _slim(html)
    if len(html) > _MAX_HTML_LENGTH:
        return None
    text = _trafilatura()(html, fast=True, favor_recall=True, include_comments=False) or ""
    return text if len(text) >= _LEAST_SHARE * len(region_text) else None


def _slim(html: str) -> str:
    """trafilatura's cost grows with the number of elements and attributes."""
    page = LexborHTMLParser(_TAG_WITH_IDLE_ATTRIBUTES.sub(r"<\1>", _INLINE_TAG.sub("", html)))
    # It weighs each link once for every element around it, to find menus. A link in a sentence is none.
    for paragraph in page.css("p:has(a)"):
        if markup.link_share(paragraph, "a") < _MOST_LINKS_IN_PROSE:
            for link in paragraph.css("a"):
                link.unwrap(delete_empty=True)
    return page.html or ""


@cache
def _trafilatura() -> Callable[..., str | None]:
    with deadline_paused():
        from trafilatura import extract

    return extract
