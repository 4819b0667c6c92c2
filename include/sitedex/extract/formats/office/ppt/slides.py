"""Sorts the paragraphs that office-oxide finds on a ppt file's slides into their lists and tables."""

import struct
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from sitedex.extract.formats.office.flow import LABEL_END
from sitedex.extract.formats.office.ppt.records import Record, current_records
from sitedex.extract.formats.office.ppt.texts import Line, lines_of

Node = dict[str, Any]  # Of the library's tree.

_SLIDE_LIST, _SLIDE_ENTRY, _TEXT_HEADER, _OUTLINE_REFERENCE = 0x0FF0, 0x03F3, 0x0F9F, 0x0F9E
_NUMBERING, _OUTLINE_NUMBERINGS = 0x0FAC, 0x0FAE
_GROUP, _SHAPE, _TEXT_BOX, _ANCHOR, _MORE_OPTIONS = 0xF003, 0xF004, 0xF00D, 0xF00F, 0xF122
_IS_TABLE = 0x039F  # Among the options of a group.


def add_structure(sections: list[Node], body: bytes) -> None:
    """The library can save the text of a damaged file. Its paragraphs then stay as they are."""
    with suppress(KeyError, struct.error):
        document, records = current_records(body)
        numberings = {
            (header.number(), header.instance): numbering
            for each in document.find(_OUTLINE_NUMBERINGS)
            for header, numbering in pairwise(each.children())
            if numbering.kind == _NUMBERING
        }
        listing = (entry for each in document.find(_SLIDE_LIST) if not each.instance for entry in each.children())
        for section, (entry, *texts) in zip(sections, _split(listing, _SLIDE_ENTRY), strict=False):
            outline = {
                index: list(lines_of(text, numberings.get((entry.number(12), index))))
                for index, text in enumerate(_split(texts, _TEXT_HEADER))
            }
            section["elements"] = _Slide(section["elements"], outline).arranged(records[entry.number()])


class _Slide:
    """A paragraph is found by its text. The outline has the texts of placeholders, which the slide only refers to."""

    def __init__(self, nodes: list[Node], outline: dict[int, list[Line]]) -> None:
        self._nodes, self._outline = nodes, outline
        self._unplaced: defaultdict[str, deque[Node]] = defaultdict(deque)

    def arranged(self, slide: Record) -> list[Node]:
        """The library takes a full grid of shapes for a table. That stands, unless the slide has a real one."""
        nodes = list(_without_tables(self._nodes)) if any(map(_is_table, slide.find(_SHAPE))) else self._nodes
        for node in nodes:
            self._unplaced["".join(span.get("text", "\v") for span in node.get("content", []))].append(node)
        placed = list(self._shapes(slide))
        rest = {id(node) for each in self._unplaced.values() for node in each}
        return placed + [node for node in nodes if id(node) in rest]

    def _shapes(self, parent: Record) -> Iterator[Node]:
        for child in parent.children():
            if child.kind == _SHAPE:
                yield from self._paragraphs(child)
            elif child.kind == _GROUP and any(_is_table(each) for each in child.children() if each.kind == _SHAPE):
                yield self._table(child)
            else:
                yield from self._shapes(child)

    def _paragraphs(self, shape: Record) -> Iterator[Node]:
        lines = [line for each in shape.find(_OUTLINE_REFERENCE) for line in self._outline.pop(each.number(), [])]
        for text in _split((each for box in shape.find(_TEXT_BOX) for each in box.children()), _TEXT_HEADER):
            lines += lines_of(text, next(shape.find(_NUMBERING), None))
        for words, label, is_shifted in lines:
            if nodes := self._unplaced[words]:
                node = nodes.popleft()
                # The library misreads the formatting of a seventeenth numbered item from LibreOffice as an index.
                spans = [each if is_shifted else each | {"vertical_align": None} for each in node.get("content", [])]
                yield node | {"content": [{"type": "text", "text": label + LABEL_END}, *spans]}

    def _table(self, group: Record) -> Node:
        """Cells are rectangles, and borders are lines. A cell that reaches past the start of another is merged."""
        boxes = [
            (struct.unpack_from("<4i", each.data), shape) for shape in group.children() for each in shape.find(_ANCHOR)
        ]
        cells = sorted(
            ((box, shape) for box, shape in boxes if box[0] < box[2] and box[1] < box[3] and not _is_table(shape)),
            key=lambda cell: cell[0],
        )
        lefts, tops = (sorted({box[side] for box, _ in cells}) for side in (0, 1))
        rows: list[Node] = [{"cells": []} for _ in tops]
        for (left, top, right, bottom), shape in cells:
            column, row = bisect_left(lefts, left), bisect_left(tops, top)
            # Rounding may make neighbours overlap a little.
            width = bisect_left(lefts, right - (right - left) // 50) - column
            height = bisect_left(tops, bottom - (bottom - top) // 50) - row
            cell = {"column": column, "col_span": width, "row_span": height, "content": list(self._paragraphs(shape))}
            rows[row]["cells"].append(cell)
        return {"type": "table", "rows": rows}


def _is_table(shape: Record) -> bool:
    """For the first shape of a group. Each option has six bytes."""
    return any(
        options.number(at) & 0x3FFF == _IS_TABLE and options.number(at + 2) & 1
        for options in shape.find(_MORE_OPTIONS)
        for at in range(0, 6 * options.instance, 6)
    )


def _without_tables(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node["type"] == "table":
            yield from (each for row in node["rows"] for cell in row["cells"] for each in cell["content"])
        else:
            yield node


def _split(records: Iterable[Record], kind: int) -> list[list[Record]]:
    """Each record of this kind, with those that follow it."""
    groups: list[list[Record]] = []
    for record in records:
        if record.kind == kind:
            groups.append([])
        if groups:
            groups[-1].append(record)
    return groups
