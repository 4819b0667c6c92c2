"""Makes a document's sections of the paragraphs and tables of a text or a slide."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from sitedex.document import Document, Section
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.office.grid import Cell, Row, grid_of
from sitedex.extract.formats.office.inline import Run, marked
from sitedex.extract.formats.office.items import Item, Paragraph, Table, TableCell, paragraph_of, paragraphs_in
from sitedex.extract.formats.office.typed_headings import mark_typed_headings, typed_slide_title

# To get a paragraph's label through a library, a reader writes it before the text, and then LABEL_END.
LABEL_END = "\ufdd1"
TITLE = "\ufdd0"  # The label of a title paragraph.
INDENT = "\ufdd5"  # In a label, it stands once for each level of the list.
HEADING = "\ufdd7"  # And this once for each level of a heading.

# Markdown numbers a list's items by itself, so between these two stands a number that only the plain text needs.
_NUMBER_START, _NUMBER_END = "\ufdd2", "\ufdd3"
_PLAIN_NUMBER = re.compile(f"{_NUMBER_START}[^{_NUMBER_END}]*{_NUMBER_END}")
_MARKDOWN_NUMBER = re.compile(r"(0|[1-9][0-9]{0,8})\.")  # The only kind of label that a list in Markdown can have.


def labelled_paragraph(runs: list[Run], level: int, depth: int = 0) -> Paragraph:
    """Of runs that may begin with a label."""
    label = ""
    if (end := next((index for index, run in enumerate(runs) if LABEL_END in run[0]), None)) is not None:
        before, _, after = runs[end][0].partition(LABEL_END)
        label = ("".join(text for text, _ in runs[:end]) + before).strip()
        runs = [(after, runs[end][1]), *runs[end + 1 :]]
    level, depth = label.count(HEADING) or level, label.count(INDENT) or depth
    return replace(
        paragraph_of(runs),
        level=level,
        depth=depth,
        label=label.strip(TITLE + INDENT + HEADING + " "),
        is_title=TITLE in label,
    )


def add_text(document: Document, items: list[Item], base_url: str) -> None:
    """The body of a text. Its title paragraph names a document whose properties do not."""
    mark_typed_headings(items)
    add(document, items, base_url)
    if not document.title and (title := _title(items)):
        document.title = Prose(f"<h1>{title}</h1>").title


def add_slide(document: Document, number: int, title: str, items: list[Item], base_url: str) -> None:
    """A slide is one section, whatever it holds."""
    if not title and (typed := typed_slide_title(items)):
        title, items = typed.html, [item for item in items if item is not typed]
    if title or any(paragraph.html for paragraph in paragraphs_in(items)):
        add(document, [Paragraph(title or f"Slide {number}", level=1), *without_headings(items)], base_url)


def add_margins(document: Document, items: list[Item], base_url: str) -> None:
    """Headers, footers and loose notes belong under no heading. Each stands once, though many pages repeat it."""
    distinct = {paragraph.line: paragraph for paragraph in paragraphs_in(without_headings(items))}
    add(document, list(distinct.values()), base_url)


def add(document: Document, items: list[Item], base_url: str) -> None:
    document.sections += sections_of(html_of_items(items), document, base_url)


def sections_of(html: str, document: Document, base_url: str) -> list[Section]:
    """Its headings and links are added to the document."""
    prose = Prose(html, base_url)
    document.headings += prose.headings
    document.links += prose.links
    for section in prose.sections:
        section.text = section.text.replace(_NUMBER_START, "").replace(_NUMBER_END, "")
        section.markdown = _PLAIN_NUMBER.sub("", section.markdown)
    return prose.sections


def without_headings(items: list[Item]) -> list[Item]:
    for paragraph in paragraphs_in(items):
        paragraph.level, paragraph.is_title = 0, False
    return items


def footnote(mark: str, items: list[Item]) -> Paragraph:
    """It follows the paragraph that refers to it, so that both are in one section."""
    return Paragraph(f"[{marked(mark)}] {one_line(items)}")


def comment(items: list[Item], cell: str = "") -> Paragraph:
    text = one_line(items)
    return Paragraph(text and f"Comment{f' on {marked(cell)}' if cell else ''}: {text}", is_aside=True)


def speaker_notes(items: list[Item]) -> list[Item]:
    return [replace(paragraph, is_aside=True) for paragraph in paragraphs_in(items)]


def one_line(items: list[Item]) -> str:
    return " ".join(paragraph.line for paragraph in paragraphs_in(items) if paragraph.html)


def html_of_items(items: Iterable[Item]) -> str:
    shown = (item for item in items if isinstance(item, Table) or item.html)
    parts: list[str] = []
    for is_list, group in groupby(shown, _is_list_item):
        members = list(group)
        parts += _list(paragraphs_in(members)) if is_list else map(_block, members)
    return "".join(parts)


def _title(items: list[Item]) -> str:
    """The first paragraphs in the style Title, or else an opening heading that has no equal."""
    paragraphs = [paragraph for paragraph in paragraphs_in(items) if paragraph.html]
    for is_title, group in groupby(paragraphs, lambda paragraph: paragraph.is_title):
        if is_title:
            return " ".join(paragraph.html for paragraph in group)
    top = [paragraph for paragraph in paragraphs if paragraph.level == 1]
    return top[0].html if len(top) == 1 and top[0] is paragraphs[0] and not top[0].label else ""


def _is_list_item(item: Item) -> bool:
    return (
        isinstance(item, Paragraph)
        and bool(item.depth or item.label)
        and not (item.level or item.is_title or item.is_aside)
    )


def _block(item: Item) -> str:
    if isinstance(item, Table):
        return _table(item)
    if level := 1 if item.is_title else min(item.level, 6):
        return f"<h{level}>{item.line}</h{level}>"
    return f"<blockquote>{item.line}</blockquote>" if item.is_aside else f"<p>{item.line}</p>"


class _OpenList(NamedTuple):
    depth: int
    next_number: int | None  # None in a list with bullets.

    @property
    def closing(self) -> str:
        return "</li></ul>" if self.next_number is None else "</li></ol>"


def _list(items: Iterable[Paragraph]) -> Iterator[str]:
    """An item with a label such as "(b)" gets a bullet, and keeps the label in its text."""
    lists: list[_OpenList] = []
    for item in items:
        number = int(item.label[:-1]) if _MARKDOWN_NUMBER.fullmatch(item.label) else None
        place = _OpenList(max(item.depth, 1), number)
        while lists and lists[-1].depth >= place.depth and lists[-1] != place:
            yield lists.pop().closing
        if lists and lists[-1] == place:
            lists.pop()
            yield "</li>"
        else:
            yield "<ul>" if number is None else f'<ol start="{number}">'
        lists.append(_OpenList(place.depth, None if number is None else number + 1))
        yield f"<li>{item.line}" if number is None else f"<li>{_NUMBER_START}{item.label} {_NUMBER_END}{item.html}"
    yield from (each.closing for each in reversed(lists))


def _table(table: Table) -> str:
    cells = [cell for row in table.rows for cell in row.values()]
    if _lays_out(table, cells):
        return html_of_items(item for cell in cells for item in cell.items)
    filled = (
        {column: Cell(html, cell.width, cell.height) for column, cell in row.items() if (html := _cell(cell.items))}
        for row in table.rows
    )
    grid = grid_of(enumerate(filled), is_sheet=False)
    body = list(grid.body)
    columns = sorted({column for row in (grid.header, *body) for column in row})
    rows = "".join([_row(grid.header, columns, "th"), *(_row(row, columns, "td") for row in body)])
    return "".join(f"<p>{line}</p>" for line in grid.preamble) + f"<table>{rows}</table>"


def _lays_out(table: Table, cells: list[TableCell]) -> bool:
    """True for one column, for one row of paragraphs, and where a cell holds a section, or a table under no header."""
    if len(table.rows) == 1 and any(len(cell.items) > 1 for cell in cells):
        return True
    if all(len(row) < 2 for row in table.rows):
        return True
    first = table.rows[0].values()
    has_header = len(first) > 1 and all(len(cell.items) < 2 for cell in first) and len(table.rows) > 1
    return any(
        not has_header if isinstance(item, Table) else item.level and item.html and one_line(cell.items[index + 1 :])
        for cell in cells
        for index, item in enumerate(cell.items)
    )


def _cell(items: list[Item]) -> str:
    return "<br>".join(paragraph.line for paragraph in paragraphs_in(items) if paragraph.html or paragraph.label)


def _row(row: Row, columns: Sequence[int], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{row[each].html if each in row else ''}</{tag}>" for each in columns) + "</tr>"
