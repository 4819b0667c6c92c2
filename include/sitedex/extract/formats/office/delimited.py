"""CSV, TSV and similar tables. Whatever the separator, the file is read as one sheet without a name."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator
from io import StringIO

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats.office.grid import Cell
from sitedex.extract.formats.office.inline import marked
from sitedex.extract.formats.office.sheets import Sheet, add_sheets
from sitedex.extract.formats.plain import text_of

_SEPARATORS = "\t;|,"  # Where two fit equally, the one that is rarer inside a cell wins.
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?\n', re.IGNORECASE)
_SAMPLE_LENGTH = 50_000

csv.field_size_limit(sys.maxsize)


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    text = text_of(download)
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regular_rows(text[:_SAMPLE_LENGTH], candidate))
    rows = (
        {column: Cell(html) for column, cell in enumerate(row) if (html := marked(cell.strip()))}
        for row in _rows(text, separator)
    )
    add_sheets(document, [Sheet("", enumerate(rows))], download.url)


def _regular_rows(sample: str, separator: str) -> int:
    """How many rows it splits into the same number of cells. csv.Sniffer is misled by a title above the header."""
    return max(Counter(len(row) for row in _rows(sample, separator) if len(row) > 1).values(), default=0)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
