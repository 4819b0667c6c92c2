"""What HTML's elements mean for a page's text, and how to cut a parsed page down to it."""

import re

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
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_BLOCKS = (
    f"{_HEADINGS}, address, article, aside, blockquote, br, button, caption, center, dd, details, dialog, div, dt,"
    "fieldset, figcaption, figure, footer, form, header, hr, label, legend, li, main, nav, ol, p, pre, section,"
    "summary, table, td, th, ul"
)
_PERMALINK_SIGNS = frozenset("¶§#\N{LINK SYMBOL}")
_MAX_NOTICE_LENGTH = 300
_BOUNDARY = "\0"  # No parsed text holds it.
_LEAST_SHARE_OF_MAIN = 0.1
_MOST_LINKS_IN_PROSE = 0.5

# These are matched in the parser's own serialisation, which escapes < in text and quotes every attribute.
_ATTRIBUTE = r' [^\s>]+?="[^"]*"'
_INLINE_TAG = re.compile(
    rf"</?(?:span|code|em|strong|b|i|u|tt|kbd|samp|var|acronym|abbr|small|font|sub|sup|cite|mark)(?:{_ATTRIBUTE})*+>"
)
_TAG_WITH_IDLE_ATTRIBUTES = re.compile(rf"<(a|p|pre|li|dl|dt|dd|table|col|td|th|tr|h[1-6])(?:{_ATTRIBUTE})++>")


def remove(nodes: list[LexborNode]) -> None:
    for node in nodes:
        if node.tag == "html":
            remove(list(node.iter()))
        else:
            node.decompose(recursive=False)


def remove_invisible(body: LexborNode) -> None:
    remove(body.css(_INVISIBLE))
    remove([link for link in body.css("a[href^='#']") if link.text(strip=True) in _PERMALINK_SIGNS])
    # A short <noscript> asks for JavaScript; a long one is the page, as served to those who run none.
    for fallback in body.css("noscript"):
        if _text_length(fallback) > _MAX_NOTICE_LENGTH:
            fallback.unwrap()
        else:
            remove([fallback])


def remove_navigation(body: LexborNode) -> None:
    _remove_unless_it_holds_the_page(body, _NAVIGATION)


def unlink_prose(body: LexborNode) -> None:
    """trafilatura weighs each link once for every element around it, to find menus. A link in a sentence is none."""
    for paragraph in body.css("p:has(a)"):
        if link_share(paragraph) < _MOST_LINKS_IN_PROSE:
            for link in paragraph.css("a"):
                link.unwrap(delete_empty=True)


def link_share(node: LexborNode) -> float:
    return sum(map(_text_length, node.css("a[href]"))) / (_text_length(node) or 1)


def slim_html(body: LexborNode) -> str:
    """The page for trafilatura, whose cost grows with the number of elements and attributes.

    It drops most headings unless it finds a container of the content, so a page without one is given one.
    """
    html = _TAG_WITH_IDLE_ATTRIBUTES.sub(r"<\1>", _INLINE_TAG.sub("", body.inner_html or ""))
    return f"<html><body>{html if body.css_first(_MAIN) else f'<main>{html}</main>'}</body></html>"


def main_region(body: LexborNode) -> LexborNode:
    """Removes what the markup puts beside the content, and returns the element that holds the rest."""
    _remove_unless_it_holds_the_page(body, _BESIDE_MAIN)
    main = max(body.css(_MAIN), key=_text_length, default=body)
    # Some site builders call the first banner of a page its main part.
    return main if _text_length(main) >= _LEAST_SHARE_OF_MAIN * _text_length(body) else body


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
        node.insert_before(_BOUNDARY)
        node.insert_after(_BOUNDARY)


def blocks(node: LexborNode) -> list[str]:
    return [" ".join(words) for block in node.text().split(_BOUNDARY) if (words := block.split())]


def headings(node: LexborNode) -> list[str]:
    return [text for heading in node.css(_HEADINGS) if (text := " ".join(blocks(heading)))]


def _remove_unless_it_holds_the_page(body: LexborNode, selector: str) -> None:
    """An element that was never closed swallows all that follows it."""
    prose = _prose_length(body)
    remove([node for node in body.css(selector) if node.tag != "body" and not _holds_the_page(node, prose)])


def _holds_the_page(node: LexborNode, page_prose: int) -> bool:
    return bool(node.css_first(_MAIN)) or _prose_length(node) > max(page_prose / 2, _MAX_NOTICE_LENGTH)


def _prose_length(node: LexborNode) -> int:
    return sum(map(_text_length, node.css("p")))


def _text_length(node: LexborNode) -> int:
    return len(node.text(strip=True))
