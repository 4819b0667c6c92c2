"""Reads the paragraphs, lists and tables of an OpenDocument file."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sitedex.extract.formats.office import flow
from sitedex.extract.formats.office.inline import PLAIN, Look, Run, marked
from sitedex.extract.formats.office.items import Item, Paragraph, Table, TableCell, paragraph_of
from sitedex.extract.formats.office.numbering import Counter
from sitedex.extract.formats.office.opendocument.names import DRAW, HREF, OFFICE, PRESENTATION, SVG, TABLE, TEXT, XML_ID
from sitedex.extract.formats.office.opendocument.styles import Styles, number
from sitedex.extract.formats.safe_xml import Element

SHEET, ROW, SLIDE = f"{TABLE}table", f"{TABLE}table-row", f"{DRAW}page"
_PARAGRAPH, _HEADING, _LIST = f"{TEXT}p", f"{TEXT}h", f"{TEXT}list"
_FIELD = "{urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0}"  # Of the fields of Word's forms.
_CELL, _REPEATS = f"{TABLE}table-cell", f"{TABLE}number-columns-repeated"
_WIDTH, _HEIGHT = f"{TABLE}number-columns-spanned", f"{TABLE}number-rows-spanned"
_STYLE_NAME = f"{TEXT}style-name"
# The text that replaces these elements inside a paragraph.
_REPLACED = {f"{TEXT}s": " ", f"{TEXT}tab": " ", f"{TEXT}line-break": "\n"} | {
    f"{TEXT}{name}": "" for name in ("ruby-text", "page-number", "page-count", "sheet-name", "number", "hidden-text")
}
# Deleted text, and texts that show only while one types.
_SKIPPED = {f"{TEXT}tracked-changes", f"{TABLE}tracked-changes", f"{TABLE}content-validations", f"{OFFICE}forms"}
_UNCOUNTED = (f"{TEXT}number", f"{TEXT}soft-page-break")  # What may come before the first paragraph of an item.
_MAX_COLUMNS = 16_384
_MAX_REPEATS = 100  # Of a row in a text's table.


class _ListPlace(NamedTuple):
    depth: int
    style: str | None
    counter: Counter


class Content:
    """Give it the elements in their order, since it counts headings and list items."""

    def __init__(self, styles: Styles, embedded: Callable[[str], Iterable[Item]]) -> None:
        self._styles = styles
        self._embedded = embedded
        self._outline = Counter()
        self._counters: dict[str | None, Counter] = {}  # Of the lists that may go on, by their ids and their styles.

    def items(self, elements: Iterable[Element]) -> Iterator[Item]:
        for element in elements:
            if element.tag in (_PARAGRAPH, _HEADING):
                yield from self._paragraph(element)
            elif element.tag in _SKIPPED or self.is_hidden(element):
                continue
            elif element.tag == _LIST:
                yield from self._list(element, None)
            elif element.tag == SHEET:
                yield Table(list(self._table_rows(element)))
            elif element.tag.endswith("}annotation"):
                yield flow.comment(list(self.items(element)))
            elif element.tag == f"{PRESENTATION}notes":
                yield from flow.speaker_notes(list(self.items(element)))
            elif element.tag == f"{DRAW}object":
                yield from self._embedded(element.get(HREF, ""))
            elif element.tag in (f"{SVG}title", f"{SVG}desc"):
                yield Paragraph(marked((element.text or "").strip()))
            else:
                yield from self.items(element)

    def is_hidden(self, element: Element) -> bool:
        """For a sheet, a slide or a section."""
        if element.tag == SHEET:
            return self._styles.get("table", element.get(f"{TABLE}style-name")).is_hidden
        if element.tag == SLIDE:
            return self._styles.get("drawing-page", element.get(f"{DRAW}style-name")).is_hidden
        return element.get(f"{TEXT}display") == "none"

    def cell(self, element: Element) -> TableCell:
        look = self._styles.get("table-cell", element.get(f"{TABLE}style-name")).look
        items: list[Item] = []
        for child in element:
            items += self._paragraph(child, look) if child.tag == _PARAGRAPH else self.items([child])
        return TableCell(items, *size_of(element))

    def _table_rows(self, parent: Element) -> Iterator[dict[int, TableCell]]:
        for child in parent:
            if child.tag == ROW:
                cells: dict[int, TableCell] = {}
                for columns, cell in cells_of(child):
                    cells |= dict.fromkeys(columns, self.cell(cell))
                yield from [cells] * min(number(child.get(f"{TABLE}number-rows-repeated")), _MAX_REPEATS)
            elif child.tag.endswith(("rows", "row-group")):
                yield from self._table_rows(child)

    def _list(self, listing: Element, outer: _ListPlace | None) -> Iterator[Item]:
        style = listing.get(_STYLE_NAME) or (outer and outer.style) or self._style_of_items(listing)
        place = (
            _ListPlace(outer.depth + 1, style, outer.counter)
            if outer
            else _ListPlace(1, style, self._counter(listing, style))
        )
        for entry in listing:
            if start := entry.get(f"{TEXT}start-value"):
                place.counter.restart(place.depth, number(start))
            for child in entry:
                if child.tag == _LIST:
                    yield from self._list(child, place)
                elif child.tag in (_PARAGRAPH, _HEADING):
                    is_first = entry.tag == f"{TEXT}list-item" and all(
                        each.tag in _UNCOUNTED for each in child.itersiblings(preceding=True)
                    )
                    yield from self._paragraph(child, place=place, is_counted=is_first)

    def _style_of_items(self, listing: Element) -> str | None:
        first = next(listing.iter(_PARAGRAPH, _HEADING), listing)
        return self._styles.get("paragraph", first.get(_STYLE_NAME)).list_style

    def _counter(self, listing: Element, style: str | None) -> Counter:
        continued = listing.get(f"{TEXT}continue-list") or (
            listing.get(f"{TEXT}continue-numbering") == "true" and style
        )
        counter = self._counters.get(continued or "") or Counter()
        if self._styles.lists.get(style) is self._styles.outline:
            counter = self._outline
        self._counters[listing.get(XML_ID)] = self._counters[style] = counter
        return counter

    def _paragraph(
        self, element: Element, look: Look | None = None, place: _ListPlace | None = None, *, is_counted: bool = True
    ) -> list[Item]:
        """With the notes and text boxes that it holds."""
        style = self._styles.get("paragraph", element.get(_STYLE_NAME))
        if style.is_hidden:
            return []
        held: list[Item] = []
        paragraph = paragraph_of(list(self._runs(element, style.applied_to(look or self._styles.default_look), held)))
        paragraph.is_title = style.is_title
        is_heading = element.tag == _HEADING
        paragraph.level = number(element.get(f"{TEXT}outline-level"), style.level or int(is_heading))
        if place and is_counted:
            paragraph.depth = place.depth
            paragraph.label = place.counter.next_label(place.depth, self._styles.lists.get(place.style, {}))
        elif is_heading and not place and style.list_style != "" and element.get(f"{TEXT}is-list-header") != "true":
            if element.get(f"{TEXT}restart-numbering") == "true":
                self._outline.restart(paragraph.level, number(element.get(f"{TEXT}start-value")))
            paragraph.label = self._outline.next_label(paragraph.level, self._styles.outline)
        return [paragraph, *held]

    def _runs(self, element: Element, look: Look, held: list[Item]) -> Iterator[Run]:
        yield _folded(element.text), look
        for child in element:
            if child.tag in _REPLACED:
                yield _REPLACED[child.tag], look
            elif child.tag == f"{TEXT}note":
                mark = child.findtext(f"{TEXT}note-citation") or "*"
                yield f" [{mark}]", PLAIN
                held.append(flow.footnote(mark, list(self.items(child))))
            elif child.get(f"{_FIELD}type", "").endswith(("FORMCHECKBOX", "FORMDROPDOWN")):
                yield _answer(child), PLAIN
            elif not (child.tag.startswith(TEXT) or child.tag.endswith("}content-control")):
                # Frames and comments have paragraphs of their own.
                held += self.items([child])
            elif not (style := self._styles.get("text", child.get(_STYLE_NAME))).is_hidden:
                link = child.get(HREF, look.link)
                yield from self._runs(
                    child, style.applied_to(look)._replace(link="" if link[:1] == "#" else link), held
                )
            yield _folded(child.tail), look


def cells_of(row: Element) -> Iterator[tuple[range, Element]]:
    """Those that hold something, with the columns that repeat them. A cell that a merged one covers is not shown."""
    column = 0
    for cell in row:
        end = min(column + number(cell.get(_REPEATS)), _MAX_COLUMNS)
        if len(cell) and cell.tag == _CELL:
            yield range(column, end), cell
        column = end


def size_of(cell: Element) -> tuple[int, int]:
    return min(number(cell.get(_WIDTH)), _MAX_COLUMNS), number(cell.get(_HEIGHT))


def _answer(field: Element) -> str:
    """Of a check box or a drop-down list."""

    def values(name: str) -> list[str]:
        return [each.get(f"{_FIELD}value", "") for each in field.iterfind(f"*[@{_FIELD}name='{name}']")]

    if field.get(f"{_FIELD}type", "").endswith("FORMCHECKBOX"):
        return "☒" if "true" in values("Checkbox_Checked") else "☐"
    index = number("".join(values("Dropdown_Selected")), 0)
    return "".join(values("Dropdown_ListEntry")[index : index + 1])


def _folded(text: str | None) -> str:
    """A line break in the XML is only a space."""
    return text.replace("\n", " ") if text else ""
