"""Reads URLs to add from a list or a CSV file, as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sitedex.errors import UsageError
from sitedex.job import Addition, checked_tags
from sitedex.text.encoding import decode
from sitedex.validators import page_url

MAX_FILE_BYTES = 20_000_000
_SEPARATORS = "\t;,|"
_SPREADSHEET_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_URL_HEADING = re.compile(r"(\w+[ _-])?(urls?|uri|links?|href|address)([ _-]\w+)?", re.IGNORECASE)
_TAG_HEADING = re.compile(r"tags?", re.IGNORECASE)
_MEANT_AS_URL = re.compile(r"\w+:/\S*|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/\S*)?|https?://.*", re.IGNORECASE)
_HOLDS_A_URL = re.compile(r".*https?://.*", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        """In a table, # may begin a number or a title."""
        return self.cells[0].startswith("#") and not any(self.cells[1:])

    def columns(self, pattern: re.Pattern[str]) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if pattern.fullmatch(cell)]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_url_list(path: Path) -> list[Addition]:
    """Refuses the whole file if one line is not a URL, so that no line is skipped silently."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise ValueError(f"it may have {MAX_FILE_BYTES:,} bytes at most")
        if content.startswith(_SPREADSHEET_SIGNATURES):
            raise ValueError("it is a workbook; save it as CSV")
        return list(_additions(decode(content, None), is_table=path.suffix.lower() in (".csv", ".tsv")))
    except OSError as error:
        raise UsageError(f"{path} cannot be read ({error.strerror})") from None
    except (ValueError, csv.Error) as error:
        raise UsageError(f"{path}: {error}") from None


def _additions(text: str, *, is_table: bool) -> Iterator[Addition]:
    header, rows = _table(text, is_table=is_table)
    if not rows:
        raise ValueError("it holds no URL")
    columns = (header and header.columns(_URL_HEADING)) or rows[0].columns(_MEANT_AS_URL) or [0]
    if len(columns) > 1:
        columns = [column for column in columns if header and header.cell(column).lower() == "url"]
    if len(columns) != 1:
        raise ValueError(f"line {rows[0].line} has several addresses; give the right column the heading `url`")
    tag_columns = header.columns(_TAG_HEADING) if header else []
    for row in rows:
        if header and row.cells == header.cells:
            continue
        try:
            if header and any(row.cells[len(header.cells) :]):
                raise ValueError("it has more cells than the header; put quotes around a cell that holds the separator")
            tags = (tag for column in tag_columns for tag in re.split("[,;|\n]", row.cell(column)))
            yield Addition(_url(row.cell(columns[0])), checked_tags(tags))
        except (ValueError, UsageError) as error:
            raise ValueError(f"line {row.line}: {error}") from None


def _url(cell: str) -> str:
    if len(cell.split()) > 1:
        raise ValueError(f"{cell[:100]!r} has a space in it; write one URL on a line, and a space as %20")
    return page_url(cell)


def _table(text: str, *, is_table: bool) -> tuple[_Row | None, list[_Row]]:
    """The header, if there is one, and the rows from the first URL on."""
    readings = [_split(_rows(text, separator)) for separator in _SEPARATORS]
    if headed := [(header, rows) for header, rows in readings if header and len(header.cells) > 1]:
        return max(headed, key=lambda reading: len(reading[0].cells))
    # URLs may contain commas and semicolons. Without a header, a separator must appear on every line of a table.
    for separator, (header, rows) in zip(_SEPARATORS, readings, strict=True):
        if (is_table or separator == "\t") and not header and rows and all(len(row.cells) > 1 for row in rows):
            return None, rows
    return _split(_rows(text, "\x1f"))


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = (_Row(reader.line_num, [cell.strip(" \t\n\xa0\u200b\ufeff\x1a") for cell in cells]) for cells in reader)
    return [row for row in rows if any(row.cells) and not row.is_comment]


def _split(rows: list[_Row]) -> tuple[_Row | None, list[_Row]]:
    first = next((number for number, row in enumerate(rows) if row.columns(_MEANT_AS_URL)), len(rows))
    if headers := [number for number, row in enumerate(rows[:first]) if row.columns(_URL_HEADING)]:
        return rows[headers[-1]], rows[headers[-1] + 1 :]
    # Without a header, a line above the first URL is taken as a title only if it contains no URL.
    return None, [row for row in rows[:first] if row.columns(_HOLDS_A_URL)] + rows[first:]
