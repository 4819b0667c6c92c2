"""Cuts a page's text into sections: at each heading, and at each `dt` that has an anchor."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitedex.document import Section
from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Block, Box, Layout
from sitedex.extract.formats.html.furniture import is_service_link
from sitedex.extract.formats.html.markdown import MarkdownWriter

_TERM_LEVEL = 7  # Below h6.
_MAX_WRAPPERS = 5
_MAX_STEPS = 50  # Nodes that are looked at for an anchor.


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
    descriptions = set(layout.descriptions)  # Each stays in the section of the text before it.
    terms = [box for box in layout.boxes if box.tag == "dt" and box.start < box.end]
    named_terms = {term for term in terms if any(_term_names(term.node))}
    start_of = partial(_section_start, named_terms) if named_terms else attrgetter("heading")
    for start, members in groupby(blocks, start_of):
        group = list(members)
        if start:
            # A browser goes to the first element that has an id, so a second one cannot be linked to.
            anchor = next((name for name in _names(start.node) if name and name not in anchors), None)
            anchors.add(anchor)
            level, scope = (_TERM_LEVEL, _list_of(start)) if start.tag == "dt" else (int(start.tag[1]), layout.boxes[0])
            heading = _Heading(level, _one_line(group), anchor, scope)
            trail = [each for each in trail if each.scope.end > start.start and _is_above(each, heading)] + [heading]
        for block in group:
            if trail and trail[-1].scope.end <= block.index and block not in descriptions:
                trail = [each for each in trail if each.scope.end > block.index]
            if not parts or parts[-1][0] is not trail:
                parts.append((trail, []))
            parts[-1][1].append(block)
    return parts


def _section_start(named_terms: set[Box], block: Block) -> Box | None:
    for frame in block.frames:
        if frame.tag in markup.HEADINGS or frame in named_terms:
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
    node = heading
    for parent in islice(markup.ancestors(heading), _MAX_WRAPPERS):
        if not _is_first(node) or parent.tag in ("main", "body") or parent.attrs.get("role") == "main":
            break
        yield _name_of(node := parent)
    yield from map(_name_of, heading.traverse())
    yield from map(_name_of, _empty_elements_before(heading))


def _term_names(term: LexborNode) -> Iterator[str | None]:
    """Only a plain <a> names a term. One with a class is a control, or an entry of the manual's index."""
    yield term.id
    for node in chain(islice(term.traverse(), _MAX_STEPS), _empty_elements_before(term)):
        if node.tag == "a" and "href" not in node.attrs and "class" not in node.attrs:
            yield _name_of(node)


def _name_of(node: LexborNode) -> str | None:
    return node.id or (node.attrs.get("name") if node.tag == "a" else None)


def _is_first(node: LexborNode) -> bool:
    """Whether its earlier siblings show no text."""
    sibling = node.prev
    while sibling is not None:
        if not _is_unseen(sibling) and (markup.has_text(sibling) or sibling.tag in markup.HEADINGS):
            return False
        sibling = sibling.prev
    return True


def _empty_elements_before(node: LexborNode) -> Iterator[LexborNode]:
    """Those between the node and the text before it, nearest first. Some end the paragraph before it."""
    depth = 0  # How far the walk has gone down into an earlier element.
    for _ in range(_MAX_STEPS):
        if (sibling := node.prev) is None:
            if node.parent is None or node.parent.tag == "body":
                return
            node, is_empty, depth = node.parent, depth > 0, max(depth - 1, 0)
        else:
            node, is_empty = sibling, True
            while (child := node.last_child) is not None and node.tag not in markup.HEADINGS and not _is_unseen(node):
                node, depth = child, depth + 1
            # The anchors in and before a heading are that heading's.
            if (node.text_content or "").strip() or node.tag in markup.HEADINGS:
                return
        if is_empty and node.is_element_node and node.tag not in markup.INVISIBLE:
            yield node


def _is_unseen(node: LexborNode) -> bool:
    tag = node.tag
    return tag in markup.INVISIBLE or (tag == "a" and is_service_link(node, node.attrs.sget("href"), None))
