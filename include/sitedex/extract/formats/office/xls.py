"""Excel's binary format, through xlrd. Only the sheets that are shown are read."""

from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any

import xlrd
from olefile import OleFileIO

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats.office.flow import comment
from sitedex.extract.formats.office.grid import Cell, NumberedRow, Row
from sitedex.extract.formats.office.inline import PLAIN, Look, html_of, marked
from sitedex.extract.formats.office.items import Item, Paragraph
from sitedex.extract.formats.office.number_formats import BUILT_IN, GENERAL, shown_number, shown_text
from sitedex.extract.formats.office.sheets import Sheet, add_sheets
from sitedex.extract.formats.office.symbols import symbol_font
from sitedex.extract.formats.office.xls_records import Records
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.ole import ole_properties

_POSITIONS = {1: "sup", 2: "sub"}
_NORMAL_WEIGHT = 400
_REGIONAL_DATES = (14, 22)


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    describe(document, ole_properties(download.body))
    container = OleFileIO(BytesIO(download.body))
    records = Records(container.openstream("Workbook" if container.exists("Workbook") else "Book").read())
    book = xlrd.open_workbook(
        file_contents=records.stream, formatting_info=True, on_demand=True, ragged_rows=True, logfile=StringIO()
    )
    add_sheets(document, _Workbook(book).sheets(records), download.url)


class _Workbook:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._fonts = {
            index: Look(
                _POSITIONS.get(font.escapement, ""),
                bool(font.struck_out),
                font=symbol_font(font.name),
                is_bold=font.weight > _NORMAL_WEIGHT,
            )
            for index, font in enumerate(book.font_list)
        }
        self._styles = {
            index: (self._code(style.format_key), self._fonts.get(style.font_index, PLAIN))
            for index, style in enumerate(book.xf_list)
        }

    def sheets(self, records: Records) -> Iterator[Sheet]:
        for part in records.shown_parts():
            asides: list[Item] = [Paragraph(marked(text)) for text in part.chart_texts]
            if part.number is None:
                yield Sheet("", (), asides)
                continue
            sheet = self._book.sheet_by_index(part.number)
            notes = sheet.cell_note_map.items()
            asides[:0] = [comment([Paragraph(marked(note.text))], xlrd.cellname(*place)) for place, note in notes]
            yield Sheet(sheet.name, self._rows(sheet), asides)
            self._book.unload_sheet(part.number)

    def _code(self, key: int) -> str:
        stated = self._book.format_map.get(key)
        if key in _REGIONAL_DATES or not (stated and stated.format_str):
            return BUILT_IN.get(key, GENERAL)
        return str(stated.format_str)

    def _rows(self, sheet: Any) -> Iterator[NumberedRow]:
        sizes = {(top, left): (right - left, bottom - top) for top, bottom, left, right in sheet.merged_cells}
        for number in range(sheet.nrows):
            row: Row = {}
            for column in range(sheet.row_len(number)):
                code, look = self._styles.get(sheet.cell_xf_index(number, column), (GENERAL, PLAIN))
                if html := self._html(sheet, number, column, code, look):
                    row[column] = Cell(html, *sizes.get((number, column), (1, 1)), look.is_bold)
            yield number, row

    def _html(self, sheet: Any, row: int, column: int, code: str, look: Look) -> str:
        kind, value = sheet.cell_type(row, column), sheet.cell_value(row, column)
        if value == "":
            return ""
        if changes := sheet.rich_text_runlist_map.get((row, column)):
            starts = [0, *(start for start, _ in changes), len(value)]
            looks = [look, *(self._fonts.get(font, PLAIN) for _, font in changes)]
            return html_of((value[starts[index] : starts[index + 1]], each) for index, each in enumerate(looks))
        if kind == xlrd.XL_CELL_TEXT:
            text = shown_text(value, code)
        elif kind == xlrd.XL_CELL_BOOLEAN:
            text = "TRUE" if value else "FALSE"
        elif kind == xlrd.XL_CELL_ERROR:
            text = xlrd.error_text_from_code.get(value, "")
        else:
            text = shown_number(float(value), code, counts_from_1904=bool(self._book.datemode))
        return marked(text.strip(), look)
