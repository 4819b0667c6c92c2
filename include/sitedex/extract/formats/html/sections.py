"""Cuts a page's text into sections: at each heading, and at each `dt` that has an id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitedex.document import Section
from sitedex.extract.formats.html import markup

_STARTS = f"{markup.HEADINGS}, dt[id]"
_TERM_LEVEL = 7  # Below h6.
_MAX_WRAPPERS = 5
_MARKER = "\ufdd1"  # A noncharacter, which no real text holds.
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_FINGERPRINT_LENGTH = 40


class _Heading(NamedTuple):
    level: int
    text: str
    anchor: str | None


def sections_of(regions: Iterable[LexborNode]) -> list[Section]:
    """For elements that `markup.mark_blocks` has prepared."""
    outline = _Outline()
    for region in regions:
        outline.read(region)
    return [Section("\n".join(lines), anchor, headings) for anchor, headings, lines in outline.parts if lines]


def narrowed_to(text: str, sections: list[Section]) -> list[Section]:
    """Deals the lines of `text`, which another extractor chose from the same page, to the sections they came from."""
    homes: dict[str, list[int]] = defaultdict(list)
    for number in reversed(range(len(sections))):
        for line in sections[number].text.splitlines():
            homes[_fingerprint(line)].append(number)
    homes.pop("", None)
    lines: dict[int, list[str]] = defaultdict(list)
    current = 0
    for line in text.splitlines():
        candidates = homes.get(_fingerprint(line), [])
        while candidates and candidates[-1] < current:
            candidates.pop()
        current = candidates.pop() if candidates else current
        lines[current].append(line)
    return [Section("\n".join(kept), sections[n].anchor, sections[n].headings) for n, kept in lines.items()]


class _Outline:
    """Walking the elements in Python is slow, so it leaves markers in the tree and finds them again in its text."""

    def __init__(self) -> None:
        self.parts: list[tuple[str | None, list[str], list[str]]] = [(None, [], [])]
        self._trail: list[_Heading] = []
        self._anchors: set[str] = set()

    def read(self, region: LexborNode) -> None:
        markers = self._mark(region)
        for block in markup.blocks(region):
            if block in markers:
                self._begin(markers[block])
            else:
                self.parts[-1][2].append(block)

    def _mark(self, region: LexborNode) -> dict[str, _Heading]:
        starts = [(node, self._heading(node, region)) for node in region.css(_STARTS) if node.mem_id != region.mem_id]
        starts = [(node, heading) for node, heading in starts if heading.text]
        # What follows a list of terms belongs to the section around the list again.
        ends = {
            node.parent.mem_id: (node.parent, _Heading(heading.level, "", None))
            for node, heading in starts
            if node.tag == "dt" and node.parent and node.parent.tag == "dl" and node.parent.mem_id != region.mem_id
        }
        markers = {}
        insertions = [(node.insert_before, heading) for node, heading in starts]
        insertions += [(node.insert_after, end) for node, end in ends.values()]
        for number, (insert, heading) in enumerate(insertions):
            markers[f"{_MARKER}{number}"] = heading
            insert(f"{markup.BOUNDARY}{_MARKER}{number}{markup.BOUNDARY}")
        return markers

    def _heading(self, node: LexborNode, region: LexborNode) -> _Heading:
        # A browser goes to the first element that has an id, so a second one cannot be linked to.
        anchor = next((name for name in _names(node, region) if name and name not in self._anchors), None)
        self._anchors.add(anchor or "")
        is_term = node.tag == "dt"
        level = _TERM_LEVEL + sum(each.tag == "dd" for each in _ancestors(node)) if is_term else int(str(node.tag)[1])
        return _Heading(level, " ".join(markup.blocks(node)), anchor)

    def _begin(self, heading: _Heading) -> None:
        self._trail = [each for each in self._trail if each.level < heading.level] + [heading] * bool(heading.text)
        anchor = next((each.anchor for each in reversed(self._trail) if each.anchor), None)
        self.parts.append((anchor, [each.text for each in self._trail], []))


def _names(heading: LexborNode, region: LexborNode) -> Iterator[str | None]:
    """Fragments that lead to a heading, best first: its id, those of the elements it begins, and nearby anchors."""
    yield heading.id
    before: list[LexborNode] = []
    node = heading
    for parent in islice(_ancestors(heading), _MAX_WRAPPERS):
        empty, is_first = _empty_elements_before(node)
        before += empty
        if not is_first or parent.mem_id == region.mem_id:
            break
        yield (node := parent).id
    for anchor in heading.css("[id], a[name]") + before:
        yield anchor.id or (anchor.attributes.get("name") if anchor.tag == "a" else None)


def _empty_elements_before(node: LexborNode) -> tuple[list[LexborNode], bool]:
    """Its nearest earlier siblings that have no text, and whether no other comes before them."""
    empty, sibling = [], node.prev
    while sibling is not None and not (sibling.text() or "").replace(markup.BOUNDARY, "").strip():
        if sibling.is_element_node:
            if sibling.css_first(_STARTS):  # An empty heading has been here already.
                break
            empty.append(sibling)
        sibling = sibling.prev
    return empty, sibling is None


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None:
        yield (node := parent)


def _fingerprint(line: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", line[: 3 * _FINGERPRINT_LENGTH])[:_FINGERPRINT_LENGTH]
