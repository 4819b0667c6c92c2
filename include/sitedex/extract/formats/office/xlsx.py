"""Excel's XML format. Only the sheets that are shown are opened, with the parts that they lead to.

No library fits: office-oxide stops at 10,000 rows and misreads times, and anydoc refuses a sheet of a million cells.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from string import digits
from typing import IO

from msgspec.structs import replace

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.office.flow import comment
from sitedex.extract.formats.office.grid import Cell, NumberedRow, Row
from sitedex.extract.formats.office.inline import PLAIN, POSITIONS, Look, html_of, marked
from sitedex.extract.formats.office.items import Item, Paragraph
from sitedex.extract.formats.office.number_formats import BUILT_IN, GENERAL, shown_number, shown_text
from sitedex.extract.formats.office.relationships import related, relationships_of
from sitedex.extract.formats.office.sheets import Sheet, add_sheets
from sitedex.extract.formats.office.symbols import symbol_font
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import package_properties
from sitedex.extract.formats.safe_xml import Element, local_name

_WORKBOOK = "xl/workbook.xml"
_CELLS_START = re.compile(rb"<(?:\w+:)?sheetData\s*>")
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_HEADER_CODE = re.compile(r'&(?:"[^"]*"|\d+|K[\w+-]{6}|[A-Z])|&(&)')
_OFF = ("0", "false")
_KNOWN_CELLS = 50_000

_Text = str | tuple[tuple[str, Look | None], ...]  # A run without a look has that of its cell.
_Merges = dict[int, dict[int, tuple[int, int]]]  # The width and the height, by the first row and column.


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    package = Archive(download.body)
    describe(document, package_properties(package))
    add_sheets(document, _Workbook(package).sheets(), download.url)


class _Workbook:
    def __init__(self, package: Archive) -> None:
        self._package = package
        self._root = safe_xml.parse(package.read(_WORKBOOK))
        self._is_1904 = any(each.get("date1904", "0") not in _OFF for each in self._root.iter("{*}workbookPr"))
        self._strings = [
            _text(item)
            for part in related(package, _WORKBOOK, "sharedStrings")
            for item in _each(package.open(part), "si")
        ]
        self._styles = {
            str(index): style
            for part in related(package, _WORKBOOK, "styles")
            for index, style in enumerate(_styles(safe_xml.parse(package.read(part))))
        }
        self._known_cell = lru_cache(_KNOWN_CELLS)(self._cell)  # Most columns repeat their values.

    def sheets(self) -> Iterator[Sheet]:
        parts = {each.id: each.part for each in relationships_of(self._package, _WORKBOOK)}
        for sheet in self._root.iterfind("{*}sheets/{*}sheet"):
            key = next((str(value) for name, value in sheet.items() if local_name(str(name)) == "id"), "")
            if key in parts and sheet.get("state") not in ("hidden", "veryHidden"):
                xml = self._package.read(parts[key])
                frame = safe_xml.parse(_without_cells(xml))
                yield Sheet(sheet.get("name", ""), self._rows(xml, _merges(frame)), self._asides(parts[key], frame))

    def _rows(self, xml: bytes, merges: _Merges) -> Iterator[NumberedRow]:
        number = 0
        for element in _each(BytesIO(xml), "row"):
            number = int(element.get("r") or number + 1)
            row: Row = {}
            column = 0
            for cell in element:
                reference = cell.get("r")
                column = _column(reference.rstrip(digits)) if reference else column + 1
                if len(cell) and (known := self._known_cell(cell.get("t"), cell.get("s"), _value(cell))):
                    row[column] = known
            for column, (width, height) in merges.get(number, {}).items():
                if column in row:
                    covered = range(column + 1, column + width)
                    row = {each: cell for each, cell in row.items() if each not in covered}
                    row[column] = replace(row[column], width=width, height=height)
            yield number, row

    def _cell(self, kind: str | None, style: str | None, value: _Text) -> Cell | None:
        code, look = self._styles.get(style or "0", (GENERAL, PLAIN))
        html = self._html(kind or "n", value, code, look)
        return Cell(html, 1, 1, look.is_bold) if html else None

    def _html(self, kind: str, value: _Text, code: str, look: Look) -> str:
        if kind == "s" and value and isinstance(value, str):
            value = self._strings[int(value)]
        if not isinstance(value, str):
            return html_of((text, own or look) for text, own in value)
        if not value.strip():
            return ""
        if kind == "n":
            with suppress(ValueError):  # Some programs write a text without its type.
                value = shown_number(float(value), code, counts_from_1904=self._is_1904)
        elif kind == "b":
            value = "FALSE" if value in _OFF else "TRUE"
        elif kind == "d":  # The strict format writes a date in ISO 8601.
            value = value.replace("T", " ").removesuffix(" 00:00:00")
        else:
            value = shown_text(value, code)
        return marked(value.strip(), look)

    def _asides(self, sheet: str, frame: Element) -> Iterator[Item]:
        package = self._package
        for part in related(package, sheet, "comments"):
            for note in safe_xml.parse(package.read(part)).iter("{*}comment"):
                yield comment([Paragraph(marked(_joined(note, ".//{*}t")))], note.get("ref", ""))
        for drawing in related(package, sheet, "drawing"):
            for part in [drawing, *related(package, drawing, "chart"), *related(package, drawing, "diagramData")]:
                root = safe_xml.parse(package.read(part))
                yield from (Paragraph(html_of(_drawn_runs(paragraph))) for paragraph in root.iter("{*}p"))
                yield from (Paragraph(marked(_joined(series, ".//{*}v", ", "))) for series in root.iter("{*}ser"))
        for margin in dict.fromkeys(each.text or "" for each in frame.iterfind("{*}headerFooter/*")):
            yield Paragraph(marked(_HEADER_CODE.sub(lambda code: code[1] or " ", margin).strip()))


def _each(xml: IO[bytes], name: str) -> Iterator[Element]:
    for event, element in safe_xml.stream(xml, [f"{{*}}{name}"]):
        if event == "end":
            yield element
            safe_xml.discard(element)


def _value(cell: Element) -> _Text:
    for child in cell:
        if (tag := child.tag).endswith("}is"):
            return _text(child)
        if tag.endswith("}v") and (text := child.text):
            return text
    return ""


def _without_cells(xml: bytes) -> bytes:
    """The merges follow the cells, but must be known first. Parsing the cells twice would be slow."""
    start = _CELLS_START.search(xml)
    return xml[: start.end()] + xml[xml.rfind(b"</", 0, xml.rfind(b"sheetData")) :] if start else xml


def _merges(frame: Element) -> _Merges:
    merges: _Merges = {}
    for merge in frame.iter("{*}mergeCell"):
        if found := _RANGE.fullmatch(merge.get("ref", "")):
            left, top, right, bottom = _column(found[1]), int(found[2]), _column(found[3]), int(found[4])
            merges.setdefault(top, {})[left] = right - left + 1, bottom - top + 1
    return merges


@cache
def _column(letters: str) -> int:
    return _column(letters[:-1]) * 26 + ord(letters[-1].upper()) - ord("@") if letters else 0


def _styles(root: Element) -> Iterator[tuple[str, Look]]:
    """The format code and the look of each style of cells."""
    codes = {str(number): code for number, code in BUILT_IN.items()}
    codes |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    fonts = {str(index): _look(font) for index, font in enumerate(root.iterfind("{*}fonts/{*}font"))}
    for style in root.iterfind("{*}cellXfs/{*}xf"):
        yield codes.get(style.get("numFmtId", "")) or GENERAL, fonts.get(style.get("fontId", ""), PLAIN)


def _look(font: Element) -> Look:
    values = {local_name(child.tag): child.get("val", "") for child in font}
    return Look(
        position=POSITIONS.get(values.get("vertAlign", ""), ""),
        is_struck=values.get("strike", "0") not in _OFF,
        font=symbol_font(values.get("name") or values.get("rFont")),
        is_bold=values.get("b", "0") not in _OFF,
    )


def _text(item: Element) -> _Text:
    """Without the phonetic guides of Japanese, which are elements of their own."""
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return _unescaped(item[0].text or "")
    runs = [(run, run.find("{*}rPr")) for run in (item, *item.iterfind("{*}r"))]
    return tuple((_joined(run, "{*}t"), None if font is None else _look(font)) for run, font in runs)


def _drawn_runs(paragraph: Element) -> Iterator[tuple[str, Look]]:
    for run in paragraph:
        font = next(run.iterfind("{*}rPr"), run)
        offset = font.get("baseline", "0")
        position = "" if offset in ("0", "0%") else "sub" if offset.startswith("-") else "sup"
        text = "\n" if run.tag.endswith("}br") else _joined(run, "{*}t")
        yield text, Look(position, font.get("strike", "noStrike") != "noStrike")


def _joined(element: Element, path: str, separator: str = "") -> str:
    return _unescaped(separator.join(each.text or "" for each in element.iterfind(path)))


def _unescaped(text: str) -> str:
    """XML cannot hold a control character, so Excel writes it as in _x000D_."""
    if "_x" not in text:
        return text
    return (
        _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        .encode("utf-16", "surrogatepass")
        .decode("utf-16", "replace")
    )
