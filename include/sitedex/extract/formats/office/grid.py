"""Finds the header of a table or a sheet, and what each row says when it is read alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from statistics import median_high
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

_SAMPLE_ROWS = 50
_DATE = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}|(?:\d\d?[./]){1,2}(?:19|20)\d\d")
# A number with its unit, or what stands for a missing one.
_VALUE = re.compile(r"\W{0,4}\d[\W\d]*+(?:[^\W\d]{1,3}\W?)?|\W+|n/?a|tb[acd]", re.IGNORECASE)


class Cell(Struct, frozen=True, gc=False):
    html: str
    width: int = 1  # In columns.
    height: int = 1  # In rows.
    is_bold: bool = False


Row = dict[int, Cell]  # The cells that hold something, by their columns.
NumberedRow = tuple[int, Row]


class Grid(NamedTuple):
    preamble: list[str]  # The rows above the header, such as a title, as HTML.
    header: Row
    body: Iterator[Row]


def grid_of(numbered_rows: Iterable[NumberedRow], *, is_sheet: bool = True) -> Grid:
    """Empty rows are left out. It reads only the first rows ahead. Outside a sheet, a title is a merged cell."""
    rows = _with_tall_cells_repeated(numbered_rows)
    sample = list(islice(rows, _SAMPLE_ROWS))
    start = _header_index(sample)
    if not is_sheet:
        start = len(list(takewhile(lambda row: len(row) == 1 and row[min(row)].width > 1, sample[:start])))
    preamble = [" ".join(row[column].html for column in sorted(row)) for row in sample[:start]]
    header, *body = sample[start:] or [{}]
    while body and _is_subheader(body[0], header):
        header = _joined(header, body.pop(0))
    return Grid(preamble, header, chain(body, rows))


def kind_of(html: str) -> Literal["date", "value", "text"]:
    """A year or a date may be a column's name, unlike other values."""
    return "date" if _DATE.fullmatch(html) else "value" if _VALUE.fullmatch(html) else "text"


def has_value(row: Row) -> bool:
    return any(kind_of(cell.html) == "value" for cell in row.values())


def _with_tall_cells_repeated(rows: Iterable[NumberedRow]) -> Iterator[Row]:
    """A cell that is merged downwards speaks for each of its rows, and a passage may begin at any of them."""
    tall: dict[int, tuple[Cell, int]] = {}  # By column, with the number of the first row below the cell.
    for number, row in rows:
        if tall:
            tall = {column: reach for column, reach in tall.items() if reach[1] > number}
        for column, cell in row.items():
            if cell.height > 1:
                tall.setdefault(column, (cell, number + cell.height))
        if row:
            yield row | {column: cell for column, (cell, _) in tall.items()} if tall else row


def _header_index(sample: list[Row]) -> int:
    """The first full row, unless a row next to it has the names for the values."""
    index = _first_full_index(sample)
    row, below, third = [*sample[index : index + 3], {}, {}, {}][:3]
    may_be_title = len(row) == 2 and len(below) > 2 and not _is_subheader(below, row)  # With a date at its right.
    if may_be_title and min(row) == min(below) and not has_value(below) and has_value(third):
        return index + 1
    if has_value(row):
        for earlier in takewhile(lambda each: len(sample[each]) > 1, reversed(range(index))):
            if all(kind_of(cell.html) == "text" and not cell.html.endswith(":") for cell in sample[earlier].values()):
                return earlier
    return index


def _first_full_index(sample: list[Row]) -> int:
    """The first row that is about as full as the fuller ones."""
    full = sorted((row for row in sample if len(row) > 1), key=len)
    if not full:
        return 0
    usual = len(full[len(full) * 3 // 4])
    first, last = min(map(min, full)), median_high(map(max, full))
    for index, row in enumerate(sample):
        reaches_the_end = max(column + cell.width for column, cell in row.items()) > last
        filled = len(row) if len(row) == 1 else sum(cell.width for cell in row.values())
        filled += reaches_the_end and min(row) == first + 1  # The corner above the rows' names may be empty.
        if filled > 1 and (filled > usual * 2 / 3 or (reaches_the_end and filled >= usual / 2)):
            return index
    return 0


def _is_subheader(row: Row, header: Row) -> bool:
    """Whether it divides a merged cell of the header, as quarters do a year, and does not look like a row of data."""
    divides = any(sum(column + offset in row for offset in range(cell.width)) > 1 for column, cell in header.items())
    spares_the_rest = all(cell.width > 1 or row.get(column, cell) is cell for column, cell in header.items())
    return divides and (spares_the_rest or len(row) > 2 * len(header))


def _joined(header: Row, subheader: Row) -> Row:
    joined = header | subheader
    for start, above in header.items():
        for column in range(start, start + above.width):
            if (below := subheader.get(column)) and below is not above:
                joined[column] = replace(below, html=f"{above.html} {below.html}")
    return joined
