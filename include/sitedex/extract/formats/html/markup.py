"""What HTML's elements mean for a page's text, and how to cut a parsed page down to it."""

import re
from collections.abc import Callable
from functools import cache
from operator import itemgetter

from selectolax.lexbor import LexborNode

_INVISIBLE = (
    "script, style, template, title, svg, canvas, iframe, noembed, noframes, audio, video, select, datalist, textarea,"
    "img, input, source, link, meta, rp, rt, annotation"
)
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
HEADINGS = "h1, h2, h3, h4, h5, h6"
_BLOCKS = (
    f"{HEADINGS}, address, article, aside, blockquote, br, button, caption, center, dd, details, dialog, div, dt,"
    "fieldset, figcaption, figure, footer, form, header, hr, label, legend, li, main, nav, ol, p, pre, section,"
    "summary, table, td, th, ul"
)
_CLUTTER = re.compile(
    r"(?<![a-z])(?:ads?|advert|advertisement|author|banner|byline|card|comments?|cookies?|cta|footer|menu|modal|nav"
    r"|newsletter|popup|promo|related|share|sharing|sidebar|social|subscribe|tags|widget)(?![a-z])"
)
_PERMALINK_SIGNS = frozenset("¶§#\N{LINK SYMBOL}")
_MAX_NOTICE_LENGTH = 300
BOUNDARY = "\0"  # No parsed text holds it.
_INDENT = "\ufdd0"  # A noncharacter, which keeps code's indentation while other white space is folded.
_LINE_START = re.compile(r"\n([ \t]*+)(?=\S)")
_LEAST_SHARE_OF_MAIN = 0.1


def remove(nodes: list[LexborNode]) -> None:
    for node in nodes:
        if node.tag == "html":
            remove(list(node.iter()))
        else:
            node.decompose(recursive=False)


def remove_invisible(body: LexborNode) -> None:
    remove(body.css(_INVISIBLE))
    for link in body.css("a[href^='#']"):
        if link.text(strip=True) in _PERMALINK_SIGNS:
            remove(list(link.iter(include_text=True)))  # The link itself may be its heading's anchor.
    # A short <noscript> asks for JavaScript; a long one is the page, as served to those who run none.
    for fallback in body.css("noscript"):
        if _text_length(fallback) > _MAX_NOTICE_LENGTH:
            fallback.unwrap()
        else:
            remove([fallback])


def has_landmarks(body: LexborNode) -> bool:
    """Whether the markup says where its content, or its navigation, is."""
    return body.css_first(f"{_MAIN}, nav, [role=navigation], .navheader") is not None


def remove_navigation(body: LexborNode) -> None:
    _remove_unless_it_holds_the_page(body, _NAVIGATION)


def has_clutter(region: LexborNode) -> bool:
    """Whether anything in it is named as comments, advertising, sharing buttons or the like."""
    boxes = (node.attributes for node in region.css("div, section, ul, aside, p[class]"))
    names = " ".join({f"{box.get('class')} {box.get('id')}" for box in boxes})
    return region.css_first("form") is not None or _CLUTTER.search(names.lower()) is not None


def link_share(node: LexborNode, links: str = "a[href]") -> float:
    return sum(map(_text_length, node.css(links))) / (_text_length(node) or 1)


def as_html(body: LexborNode) -> str:
    """trafilatura drops most headings unless it finds a container of the content, so a page without one gets one."""
    html = body.inner_html or ""
    return f"<html><body>{html if body.css_first(_MAIN) else f'<main>{html}</main>'}</body></html>"


def main_region(body: LexborNode) -> LexborNode:
    """Removes what the markup puts beside the content, and returns the element that holds the rest."""
    _remove_unless_it_holds_the_page(body, _BESIDE_MAIN)
    measured = [(_text_length(main), main) for main in body.css(_MAIN)]
    if not measured:
        return body
    length, main = max(measured, key=itemgetter(0))
    # Some site builders call the first banner of a page its main part.
    return main if length >= _LEAST_SHARE_OF_MAIN * _text_length(body) else body


def outermost(nodes: list[LexborNode], body: LexborNode) -> list[LexborNode]:
    """Those of the nodes that are still in the body and lie in no other of them."""
    wanted = {node.mem_id for node in nodes}
    if body.parent and body.parent.mem_id in wanted:
        return [body]
    found, waiting = [], [body]
    while waiting:
        node = waiting.pop()
        if node.mem_id in wanted:
            found.append(node)
        else:
            waiting += reversed(list(node.iter()))
    return found


def mark_blocks(body: LexborNode) -> None:
    """Prepares for `blocks` and `headings`."""
    for node in body.css(_BLOCKS):
        node.insert_before(BOUNDARY)
        node.insert_after(BOUNDARY)
    for listing in body.css("pre:not(pre *)"):
        text = _LINE_START.sub(lambda start: BOUNDARY + _INDENT * len(start[1]), listing.text())
        remove(list(listing.iter(include_text=True)))
        listing.insert_child(text)


def blocks(node: LexborNode) -> list[str]:
    folded = (" ".join(block.split()) for block in node.text().split(BOUNDARY))
    return [block.replace(_INDENT, " ") for block in folded if block]


def headings(node: LexborNode) -> list[str]:
    return [text for heading in node.css(HEADINGS) if (text := " ".join(blocks(heading)))]


def _remove_unless_it_holds_the_page(body: LexborNode, selector: str) -> None:
    """An element that was never closed swallows all that follows it."""
    prose = cache(lambda: _prose_length(body))
    remove([node for node in body.css(selector) if node.tag != "body" and not _holds_the_page(node, prose)])


def _holds_the_page(node: LexborNode, page_prose: Callable[[], int]) -> bool:
    prose = _prose_length(node)
    return bool(node.css_first(_MAIN)) or (prose > _MAX_NOTICE_LENGTH and prose > page_prose() / 2)


def _prose_length(node: LexborNode) -> int:
    return sum(map(_text_length, node.css("p")))


def _text_length(node: LexborNode) -> int:
    return len(node.text(strip=True))
