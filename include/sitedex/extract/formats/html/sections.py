"""Cuts a page's text into sections: at each heading, and at each `dt` that has an id."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitedex.document import Section
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Block, Box, Layout
from sitedex.extract.formats.html.markdown import MarkdownWriter

_TERM_LEVEL = 7  # Below h6.
_MAX_WRAPPERS = 5
_STARTS = ", ".join([*sorted(markup.HEADINGS), "dt[id]"])


class _Heading(NamedTuple):
    level: int
    text: str
    anchor: str | None
    scope: Box  # Its section ends with this box at the latest.


def sections_of(layout: Layout, blocks: list[Block], base_url: str | None, pages: Sequence[Box] = ()) -> list[Section]:
    """For those blocks of the layout that are its main text. With printed pages, a section keeps to one of them."""
    writer = MarkdownWriter(layout, base_url)
    page_ids = {index: page.node.id for page in pages for index in range(page.start, page.end)}
    sections = []
    for trail, part in _parts(layout, blocks):
        for page_id, on_page in groupby(part, lambda block: page_ids.get(block.index)):
            members = list(on_page)
            text, markdown = "\n".join([block.text for block in members]), writer.write(members)
            anchor = page_id or next((each.anchor for each in reversed(trail) if each.anchor), None)
            sections.append(Section(text, anchor, [each.text for each in trail], "" if markdown == text else markdown))
    return sections


def headings_of(blocks: list[Block]) -> list[str]:
    return [_one_line(list(members)) for box, members in groupby(blocks, lambda block: block.heading) if box]


def _parts(layout: Layout, blocks: list[Block]) -> list[tuple[list[_Heading], list[Block]]]:
    """The blocks of each section, with the headings that lead to it."""
    parts: list[tuple[list[_Heading], list[Block]]] = []
    trail: list[_Heading] = []
    anchors: set[str | None] = set()
    for start, members in groupby(blocks, _section_start):
        group = list(members)
        if start:
            # A browser goes to the first element that has an id, so a second one cannot be linked to.
            anchor = next((name for name in _names(start.node) if name and name not in anchors), None)
            anchors.add(anchor)
            level, scope = (_TERM_LEVEL, _list_of(start)) if start.tag == "dt" else (int(start.tag[1]), layout.boxes[0])
            heading = _Heading(level, _one_line(group), anchor, scope)
            trail = [each for each in trail if each.scope.end > start.start and _is_above(each, heading)] + [heading]
        for block in group:
            if trail and trail[-1].scope.end <= block.index:
                trail = [each for each in trail if each.scope.end > block.index]
            if not parts or parts[-1][0] is not trail:
                parts.append((trail, []))
            parts[-1][1].append(block)
    return parts


def _section_start(block: Block) -> Box | None:
    for frame in block.frames:
        if frame.tag in markup.HEADINGS or (frame.tag == "dt" and frame.node.id):
            return frame
    return None


def _list_of(term: Box) -> Box:
    """A <div> may group a term with its definition."""
    parent = term.parent or term
    return parent.parent if parent.tag == "div" and parent.parent and parent.parent.tag == "dl" else parent


def _is_above(earlier: _Heading, later: _Heading) -> bool:
    is_outer_term = earlier.level == later.level == _TERM_LEVEL and earlier.scope is not later.scope
    return earlier.level < later.level or is_outer_term


def _one_line(blocks: list[Block]) -> str:
    return " ".join([block.text for block in blocks]).replace("\n", " ")


def _names(heading: LexborNode) -> Iterator[str | None]:
    """Fragments that lead to a heading, best first: its id, those of the elements it begins, and nearby anchors."""
    yield heading.id
    before: list[LexborNode] = []
    node = heading
    for parent in islice(markup.ancestors(heading), _MAX_WRAPPERS):
        empty, is_first = _empty_elements_before(node)
        before += empty
        if not is_first or parent.tag in ("main", "body") or parent.attrs.get("role") == "main":
            break
        yield (node := parent).id
    for anchor in heading.css("[id], a[name]") + before:
        yield anchor.id or (anchor.attributes.get("name") if anchor.tag == "a" else None)


def _empty_elements_before(node: LexborNode) -> tuple[list[LexborNode], bool]:
    """Its nearest earlier siblings that show no text, and whether no other comes before them."""
    empty, sibling = [], node.prev
    while sibling is not None:
        if sibling.tag not in markup.INVISIBLE:
            if sibling.text(strip=True) and not (sibling.tag == "a" and markup.is_permalink(sibling)):
                break
            if sibling.is_element_node:
                if sibling.css_first(_STARTS):  # The anchors before an empty heading are that heading's.
                    break
                empty.append(sibling)
        sibling = sibling.prev
    return empty, sibling is None
