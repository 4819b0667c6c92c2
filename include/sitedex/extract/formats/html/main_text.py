"""Finds a page's main text among its clutter, with trafilatura."""

import re
from collections.abc import Callable
from functools import cache

from sitedex.extract.formats.html.blocks import Block, Box, Layout
from sitedex.sandbox.child import deadline_paused

_NAVIGATION = (
    "nav, [role=navigation], [role=search], [role=contentinfo], footer:not(main *, article *, section *, blockquote *),"
    "body > .footer, body > #footer, .navheader, .navfooter"
)
_MAIN = "main, [role=main]"
_BESIDE_MAIN = (
    "aside:not(.footnote, .footnote-list), [role=complementary], [role=banner], #sidebar, .sidebar, #footer, .footer,"
    "header:not(main *, [role=main] *, article *, section *), dialog, [role=dialog], [aria-hidden=true],"
    "#menu, #nav, #navigation, .navigation, .navbar, .breadcrumb, .breadcrumbs, button:not(h2 *, h3 *, h4 *),"
    "footer:not(blockquote *), [class$=-footer], .widget-area, #respond"
)
_CLUTTER = re.compile(
    r"(?<![a-z])(?:ads?|advert|advertisement|author|banner|byline|card|comments?|cookies?|cta|footer|menu|modal|nav"
    r"|newsletter|popup|promo|related|share|sharing|sidebar|social|subscribe|tags|widget)(?![a-z])"
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_MAX_NOTICE_LENGTH = 300
_LEAST_SHARE_OF_MAIN = 0.1
# trafilatura is made for articles. Of a listing, a product page or a forum it may keep a single paragraph.
_LEAST_SHARE = 1 / 3
_INDEX_LINK_SHARE = 2 / 3  # An index or a table of contents, which it would discard as a menu.
_SHORT_TEXT_LENGTH = 250  # Below this, it would fall back on the whole page itself.
_MAX_HTML_LENGTH = 2_000_000  # Its time grows faster than the page does.


def main_text(layout: Layout) -> tuple[list[Block], list[Block]]:
    """The blocks outside the page's navigation, and those of them that are its main text."""
    body = layout.boxes[0].node
    visible = _without(layout, layout.blocks, _NAVIGATION)
    region = _without(layout, visible, _BESIDE_MAIN)
    holder = layout.boxes[0]
    for main in _boxes(layout, _MAIN):
        inside = [block for block in region if main.start <= block.index < main.end]
        if _length(inside) >= _LEAST_SHARE_OF_MAIN * _length(region):
            region, holder = inside, main
            break
    if not region:
        return visible, visible
    boxes = [box for box in layout.boxes if holder.start <= box.start < box.end <= holder.end]
    kept = {block.index for block in region}
    names = {f"{box.node.attrs.get('class')} {box.node.id}" for box in boxes if box.start in kept}
    has_landmarks = body.css_first(f"{_MAIN}, nav, [role=navigation], .navheader") is not None
    if has_landmarks and not _CLUTTER.search(" ".join(names).lower()):
        return visible, region
    linked = sum(len(text) for block in region for text, href, _ in block.runs if href)
    html = body.html or ""
    if not _length(region) >= _SHORT_TEXT_LENGTH or linked > _INDEX_LINK_SHARE * _length(region):
        return visible, region
    if len(html) > _MAX_HTML_LENGTH:
        return visible, region
    text = _trafilatura()(f"<html>{html}</html>", fast=True, favor_recall=True, include_comments=False) or ""
    letters = _NOT_ALPHANUMERIC.sub("", text)
    chosen = [block for block in region if block.heading or _NOT_ALPHANUMERIC.sub("", block.text)[:40] in letters]
    return visible, chosen if _length(chosen) >= _LEAST_SHARE * _length(region) else region


def _boxes(layout: Layout, selector: str) -> list[Box]:
    wanted = {node.mem_id for node in layout.boxes[0].node.css(selector)}
    return [box for box in layout.boxes if box.node.mem_id in wanted and box.tag != "body"]


def _without(layout: Layout, blocks: list[Block], selector: str) -> list[Block]:
    """An element that was never closed swallows all that follows it, so one that holds most of the prose stays."""
    most = max(_MAX_NOTICE_LENGTH, _prose_length(blocks) / 2)
    dropped: set[Block] = set()
    for box in _boxes(layout, selector):
        if _prose_length(layout.blocks_in(box)) <= most and not box.node.css_first(_MAIN):
            dropped.update(layout.blocks_in(box))
    return [block for block in blocks if block not in dropped]


def _prose_length(blocks: list[Block]) -> int:
    return _length([block for block in blocks if block.box.tag == "p"])


def _length(blocks: list[Block]) -> int:
    return sum(len(block.text) for block in blocks)


@cache
def _trafilatura() -> Callable[..., str | None]:
    with deadline_paused():
        from trafilatura import extract

    return extract
