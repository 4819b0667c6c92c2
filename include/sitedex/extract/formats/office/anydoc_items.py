"""Reads RTF through anydoc, once its lists have been made labels."""

import re
from collections.abc import Callable, Iterator
from string import digits

import anydoc

from sitedex.extract.formats.office.flow import footnote, labelled_paragraph
from sitedex.extract.formats.office.inline import PLAIN, Look, Run
from sitedex.extract.formats.office.items import Item, Paragraph, Table, TableCell

# To get a paragraph's type through the library, a reader writes a note of it in markers, which no text keeps.
_BOLD, _DIGITS = "\ufdd6", "".join(map(chr, range(0xFDE0, 0xFDEA)))
_TO_MARKERS, _FROM_MARKERS = str.maketrans(digits, _DIGITS), str.maketrans(_DIGITS, digits)
_TYPE_NOTE = re.compile(f"([{_DIGITS}]{{1,9}})({_BOLD}?)")

LookOf = Callable[[anydoc.Style], Look | None]  # None for a text that is not shown.


def items_of(body: bytes, look_of: LookOf) -> list[Item]:
    parsed = anydoc.to_document(body, "rtf")
    return list(_Reader(parsed, look_of).items(parsed.blocks))


def type_note(half_points: int, *, is_bold: bool) -> str:
    return str(half_points).translate(_TO_MARKERS) + _BOLD * is_bold


def _paragraph(runs: list[Run], level: int) -> Paragraph:
    paragraph = labelled_paragraph([(text.rstrip(_DIGITS + _BOLD), look) for text, look in runs], level)
    if note := _TYPE_NOTE.search("".join(text for text, _ in runs)):
        paragraph.size, paragraph.is_bold = int(note[1].translate(_FROM_MARKERS)) / 2, bool(note[2])
    return paragraph


class _Reader:
    def __init__(self, parsed: anydoc.Document, look_of: LookOf) -> None:
        self._look_of = look_of
        self._notes = {note.id: (str(number), note) for number, note in enumerate(parsed.notes, 1)}

    def items(self, blocks: list[anydoc.Block]) -> Iterator[Item]:
        for block in blocks:
            if block.table:
                yield Table([self._row(row) for row in block.table.grid])
            elif block.blocks:
                yield from self.items(block.blocks)
            else:
                notes: list[Item] = []
                runs = [(block.text, PLAIN)] if block.text else self._runs(block.content or [], "", notes)
                yield _paragraph(list(runs), block.level or 0)
                yield from notes

    def _row(self, slots: list[anydoc.CellSlot]) -> dict[int, TableCell]:
        cells = ((column, slot.cell) for column, slot in enumerate(slots))
        return {
            at: TableCell(list(self.items(cell.blocks)), cell.col_span, cell.row_span) for at, cell in cells if cell
        }

    def _runs(self, inlines: list[anydoc.Inline], link: str, notes: list[Item]) -> Iterator[Run]:
        for inline in inlines:
            if inline.target:
                target = "" if inline.target.kind == "anchor" else inline.target.value
                yield from self._runs(inline.content or [], target, notes)
            elif inline.note_id in self._notes:
                mark, note = self._notes.pop(inline.note_id)
                yield f" [{mark}]", PLAIN
                notes.append(footnote(mark, list(self.items(note.blocks))))
            elif inline.kind == "line_break":
                yield "\n", PLAIN
            elif inline.kind == "checkbox":
                yield "[x] " if inline.checked else "[ ] ", PLAIN
            elif inline.kind == "math":
                yield f"${inline.text}$", PLAIN
            elif (look := self._look_of(inline.style) if inline.style else PLAIN) is not None:
                yield inline.text or (f" {inline.alt} " if inline.alt else ""), look._replace(link=link)
