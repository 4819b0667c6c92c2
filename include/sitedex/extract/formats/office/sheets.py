"""Makes a section of each sheet, with its cells as tables."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sitedex.document import Document, Section
from sitedex.extract.finishing import LIMITS
from sitedex.extract.formats.office.flow import html_of_items, sections_of, without_headings
from sitedex.extract.formats.office.grid import NumberedRow, Row, grid_of
from sitedex.extract.formats.office.inline import marked
from sitedex.extract.formats.office.items import Item, Paragraph
from sitedex.extract.formats.office.stacked_tables import tables_in

# A longer sheet goes on in further sections, so that memory stays flat and the text limit cuts only the last one.
_SECTION_SIZE = 250_000  # In characters, with one more for each cell.
_CELL_BORDER, _ROW_END = "\ufdd4", "\ufdd8"
_MAX_CELLS = 10_000_000  # In all tables of a file, with the empty ones.


class Sheet(NamedTuple):
    name: str
    rows: Iterable[NumberedRow]
    asides: Iterable[Item] = ()  # Comments, text boxes and the like. They are read after the rows.


def add_sheets(document: Document, sheets: Iterable[Sheet], base_url: str) -> None:
    """Reads no further than the text limit."""
    length = cells = 0
    for sheet in sheets:
        for section, size in _sections(sheet, document, base_url):
            if cells > _MAX_CELLS:
                document.truncation, document.is_cut = f"sheets cut at {_MAX_CELLS:,} cells", True
                return
            document.sections.append(section)
            length, cells = length + len(section.text), cells + size
            if length > LIMITS["content"]:
                return


def _sections(sheet: Sheet, document: Document, base_url: str) -> Iterator[tuple[Section, int]]:
    """Each with the number of its cells."""

    def written(html: str) -> Section:
        return _joined(sections_of(html, document, base_url))

    def table(rows: list[Row], *, is_first: bool) -> tuple[Section, int]:
        columns = sorted({column for row in rows for column in row})
        return _table(written(_lines(rows, columns)), len(columns), is_first), len(rows) * len(columns)

    trail = [sheet.name] if sheet.name.strip() else []
    waiting = [written(html_of_items([Paragraph(marked(sheet.name.strip()), level=1)]))]
    size = length = 0
    for grid in map(grid_of, tables_in(sheet.rows)):
        for index, rows in enumerate(_parts(grid.header, grid.body)):
            if index or length + size > _SECTION_SIZE:
                yield _joined(waiting, trail), size
                waiting, size, length = [], 0, 0
            if grid.preamble and not index:
                waiting.append(written(html_of_items(map(Paragraph, grid.preamble))))
            section, cells = table(rows, is_first=not index)
            waiting.append(section)
            size, length = size + cells, length + len(section.text)
    asides = written(html_of_items(without_headings(list(sheet.asides))))
    if size or asides.text:
        yield _joined([*waiting, asides], trail), size


def _parts(header: Row, body: Iterator[Row]) -> Iterator[list[Row]]:
    """The rows of each section, under the header."""
    rows, columns, length = [header], set(header), 0
    for row in body:
        if length + len(rows) * len(columns) > _SECTION_SIZE and len(rows) > 1:
            yield rows
            rows, columns, length = [header], set(header), 0
        rows.append(row)
        columns.update(row)
        length += sum([len(cell.html) for cell in row.values()])
    yield rows


def _lines(rows: list[Row], columns: list[int]) -> str:
    """One paragraph for all rows. An HTML table would need a block for each cell, and at most 100 columns."""
    lines = [_CELL_BORDER.join(["", *[row[each].html if each in row else "" for each in columns], ""]) for row in rows]
    return f"<p>{_ROW_END.join(lines)}</p>".replace("<br>", " ")


def _table(lines: Section, width: int, is_first: bool) -> Section:
    """Turns the paragraph of `_lines` into a table. The plain text has tabs between cells, and the header once."""
    markdown = (lines.markdown or lines.text).replace("|", "\\|").replace(_CELL_BORDER, " | ")
    header, *body = [line.strip() for line in markdown.split(_ROW_END)]
    texts = [line[1:].rstrip(_CELL_BORDER).replace(_CELL_BORDER, "\t") for line in lines.text.split(_ROW_END)]
    return Section("\n".join(texts[not is_first :]), markdown="\n".join([header, "| --- " * width + "|", *body]))


def _joined(parts: list[Section], trail: Iterable[str] = ()) -> Section:
    parts = [part for part in parts if part.text]
    markdown = "\n\n".join(part.markdown or part.text for part in parts)
    return Section("\n".join(part.text for part in parts), headings=list(trail), markdown=markdown)
