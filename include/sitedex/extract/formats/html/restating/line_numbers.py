"""Removes the numbers of a listing's lines, whether they stand in the listing or beside it."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from sitedex.extract.formats.html import markup

# In a start tag. Highlighters name the numbers, hide them, keep them from being copied, or make them links to the line.
_SIGN = re.compile(
    r"""line[-_]?n[ou]|gutter|["\s-](?:ln|lnt|lno|lnr)["\s-]|user-select: ?none|select-none|aria-hidden="true"|"""
    r"""href="\#""",
    re.IGNORECASE,
)
_NUMBERS = re.compile(r"\s*\d[\d\s]*(?:[:|.]\s*)?")
_NUMBERED_LINE = re.compile(r"^[ \t\xa0]*\d", re.MULTILINE)
_MAX_WRAPPERS = 4


def remove_line_numbers(listings: list[LexborNode]) -> None:
    done: set[int] = set()
    for listing in listings:
        if listing.mem_id not in done:
            done.update(inner.mem_id for inner in listing.css("pre"))
            _remove_from(listing)


def _remove_from(listing: LexborNode) -> None:
    if _NUMBERED_LINE.search(listing.text()):
        elements = [node for node in islice(listing.traverse(), 1, None) if _may_be_a_number(node)]
        markup.remove([node for node in elements if _is_column(node) or _is_named(node)] or _unnamed(elements))
    for node in (listing, *islice(markup.ancestors(listing), _MAX_WRAPPERS)):
        for neighbour in markup.element_before(node), markup.element_after(node):
            if neighbour is not None and _is_gutter(neighbour, listing):
                neighbour.decompose(recursive=False)
                return


def _may_be_a_number(node: LexborNode) -> bool:
    return node.tag != "code" and markup.is_small(node) and bool(_NUMBERS.fullmatch(node.text()))


def _unnamed(elements: list[LexborNode]) -> list[LexborNode]:
    """Numbers that count up, and stand before a box of code or run into a word. Those of data do neither."""
    numbers = [node for node in elements if markup.element_before(node) is None and markup.element_after(node)]
    values = [int(text) for node in numbers if (text := node.text().strip()).isdecimal() and len(text) < 8]
    if not values or values != list(range(values[0], values[0] + len(numbers))):
        return []
    lines = [line for node in numbers if (line := markup.element_after(node))]
    is_run_in = len(values) > 1 and any(node.next and node.next.text()[:1].isalpha() for node in numbers[:10])
    return numbers if is_run_in or all(line.tag == "div" for line in lines) else []


def _is_column(node: LexborNode) -> bool:
    return node.tag == "td" and markup.element_before(node) is None and markup.element_after(node) is not None


def _is_named(node: LexborNode) -> bool:
    return bool(_SIGN.search("".join(f' {name}="{value}"' for name, value in node.attributes.items())))


def _is_gutter(node: LexborNode, listing: LexborNode) -> bool:
    is_named = node.tag in ("div", "pre", "span", "td", "ul") and _is_named(node)
    if not (is_named or _is_column(node)) or not _NUMBERS.fullmatch(text := node.text(separator=" ")):
        return False
    return is_named or node.css_first("pre") is not None or 1 < len(text.split()) == len(listing.text().splitlines())
