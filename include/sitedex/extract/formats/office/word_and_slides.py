"""Word and PowerPoint, in both their binary and their XML formats, through office-oxide."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, cast

import office_oxide

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats.archive import SIGNATURE, Archive
from sitedex.extract.formats.office import docx_mends, flow, pptx_mends
from sitedex.extract.formats.office.doc import mends as doc_mends
from sitedex.extract.formats.office.inline import PLAIN, POSITIONS, Look, Run, marked
from sitedex.extract.formats.office.items import Item, Paragraph, Table, TableCell
from sitedex.extract.formats.office.numbering import SERIES, spelled
from sitedex.extract.formats.office.ppt.slides import Node, add_structure
from sitedex.extract.formats.office.symbols import symbol_font
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import package_properties
from sitedex.extract.formats.properties.ole import ole_properties
from sitedex.reasons import Reason, Rejected

_MENDS: dict[str, Callable[[bytes], bytes]] = {
    "doc": doc_mends.mended,
    "docx": docx_mends.mended,
    "pptx": pptx_mends.mended,
}
_NOTES = ("footnote", "endnote")


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    body = download.body
    # The library's own properties ignore the code page.
    describe(document, package_properties(Archive(body)) if body.startswith(SIGNATURE) else ole_properties(body))
    sections = _sections(_MENDS.get(document.file_type, bytes)(body), document.file_type)
    if document.file_type == "ppt":
        add_structure(sections, body)
    reader = _Reader(sections, document.file_type)
    if document.file_type in ("ppt", "pptx"):
        for number, slide in enumerate(sections, 1):
            if not slide.get("hidden"):
                flow.add_slide(document, number, *reader.slide(slide), download.url)
    else:
        items = [item for section in sections for item in reader.items(section["elements"])]
        flow.add_text(document, items, download.url)
    shown = [section for section in sections if not section.get("hidden")]
    margins = [part for each in shown for key, part in each.items() if part and key.endswith(("header", "footer"))]
    flow.add_margins(document, [*reader.loose_notes(), *reader.items(margins)], download.url)


def _sections(body: bytes, file_type: str) -> list[Node]:
    try:
        with office_oxide.Document.from_bytes(body, cast(Any, file_type)) as parsed:
            sections: list[Node] = parsed.to_ir()["sections"]
    except office_oxide.OfficeOxideError as error:
        if "encrypted" in str(error):  # There is no exception type for it.
            raise Rejected(Reason.ENCRYPTED) from None
        raise
    return sections


class _Reader:
    def __init__(self, sections: list[Node], file_type: str) -> None:
        self._counts_lists = file_type == "pptx"  # For numbers that a slide inherits. It tells only the top level's.
        self._knows_headings = file_type != "doc"  # There it guesses.
        self._marks = count(1)
        # Those of a text that are not placed yet. The library gives a comment as an endnote with an author.
        self._notes = {
            ("comment" if _is_comment(node) else node["type"], node["id"]): node
            for section in sections
            for node in section["elements"]
            if node["type"] in _NOTES and not section.get("hidden")
        }

    def slide(self, slide: Node) -> tuple[str, list[Item]]:
        """Its title, and the rest."""
        items = list(self.items(slide["elements"]))
        title = next(
            (each for each in items if isinstance(each, Paragraph) and each.level and each.html), Paragraph("")
        )
        notes = flow.speaker_notes(list(self.items(slide.get("speaker_notes") or [])))
        return title.html, [*(item for item in items if item is not title), *notes]

    def loose_notes(self) -> Iterator[Item]:
        """A doc file's text does not tell where its notes belong."""
        while self._notes:
            node = self._notes.pop(next(iter(self._notes)))
            items = list(self.items(node["content"]))
            yield from [flow.comment(items)] if _is_comment(node) else items

    def items(self, nodes: list[Node], depth: int = 0) -> Iterator[Item]:
        for node in nodes:
            kind = node.get("type")
            if node.get("placeholder_role") == "sldNum":
                continue
            if kind in ("paragraph", "heading"):
                yield from self._paragraph(node, depth)
            elif kind == "list":
                yield from self._list(node, depth + 1)
            elif kind == "table":
                yield self._table(node)
            elif kind == "code_block":
                yield Paragraph(marked(node["content"]))
            elif kind not in _NOTES:
                yield Paragraph(marked((node.get("alt_text") or "").strip()))
                yield from self.items(node.get("content") or [])

    def _paragraph(self, node: Node, depth: int) -> Iterator[Item]:
        notes: list[Item] = []
        runs = list(self._runs(node.get("content", []), notes))
        yield flow.labelled_paragraph(
            runs, node["level"] if node["type"] == "heading" and self._knows_headings else 0, depth
        )
        yield from notes

    def _runs(self, nodes: list[Node], notes: list[Item]) -> Iterator[Run]:
        for node in nodes:
            kind = node["type"]
            if kind == "line_break":
                yield "\n", PLAIN
            elif not kind.endswith("_ref"):
                yield _run(node)
            elif note := self._notes.pop(
                (kind.removesuffix("_ref"), node.get("note_id", node.get("comment_id"))), None
            ):
                items = list(self.items(note["content"]))
                if _is_comment(note):
                    notes.append(flow.comment(items))
                else:
                    mark = str(next(self._marks))
                    yield f" [{mark}]", PLAIN
                    notes.append(flow.footnote(mark, items))

    def _list(self, node: Node, depth: int) -> Iterator[Item]:
        for number, entry in enumerate(node["items"], node.get("start_number") or 1):
            items = list(self.items(entry["content"], depth))
            is_numbered = self._counts_lists and depth == 1 and node.get("ordered")
            if is_numbered and items and isinstance(items[0], Paragraph) and not items[0].label:
                spelling = spelled(number, SERIES.get(node.get("style") or "", "1"))
                items[0].label = re.sub(r"%\d", spelling, node.get("marker_pattern") or "%1.")
            yield from items
            if entry.get("nested"):
                yield from self._list(entry["nested"], depth + 1)

    def _table(self, node: Node) -> Table:
        """As in HTML, a row lacks the cells that a merged one covers."""
        table = Table([])
        free_from_row: dict[int, int] = {}  # For each column.
        for number, row in enumerate(node["rows"]):
            table.rows.append({})
            column = 0
            for cell in row["cells"]:
                column = cell.get("column", column)
                while free_from_row.get(column, 0) > number:
                    column += 1
                width, height = max(cell["col_span"], 1), cell["row_span"]
                table.rows[-1][column] = TableCell(list(self.items(cell["content"])), width, height)
                free_from_row |= dict.fromkeys(range(column, column + width), number + height)
                column += width
        return table


def _run(node: Node) -> Run:
    text, half_points = doc_mends.restored(node.get("text", ""), node.get("font_size_half_pt") or 0)
    link = node.get("hyperlink") or ""
    return text, Look(
        position=POSITIONS.get(node.get("vertical_align") or "", ""),
        is_struck=bool(node.get("strikethrough")),
        link="" if link[:1] == "#" else link,
        font=symbol_font(node.get("font_name")),
        size=half_points / 2,
        is_bold=bool(node.get("bold")),
    )


def _is_comment(note: Node) -> bool:
    return note.get("author") is not None or (note.get("marker") or "").lower().startswith("comment")
