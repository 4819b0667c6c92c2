"""Parts the tables that stand below each other on one sheet. An empty row alone may only part groups of rows."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from sitedex.extract.formats.office.grid import NumberedRow, Row

_AHEAD, _BEHIND = 6, 5  # In rows.
_YEAR = re.compile(r"(?:19|20)\d\d")
_VALUE = re.compile(
    r"[^\w]{0,4}\d[\W\d]*(?:[^\W\d]{1,3}\W?)?|\W+|n/?a|tb[acd]", re.IGNORECASE
)  # Or one that is missing.


def tables_in(rows: Iterable[NumberedRow]) -> Iterator[Iterator[NumberedRow]]:
    """Each with the titles above it. It reads only a few rows ahead."""
    for _, table in groupby(_with_table_numbers(row for row in rows if row[1]), itemgetter(0)):
        yield map(itemgetter(1), table)


def _with_table_numbers(rows: Iterator[NumberedRow]) -> Iterator[tuple[int, NumberedRow]]:
    ahead = deque(islice(rows, _AHEAD))
    table = last_number = 0
    above: list[Row] = []  # The table's first row of several cells, and its latest ones.
    while ahead:
        number, row = ahead[0]
        is_gap = number > last_number + 1
        if len(above) > 1 and (is_gap or len(row) == 1):
            below = [each for _, each in ahead if len(each) > 1]
            # Without a gap, a lone cell is a title only directly above the header.
            if len(below) > 1 and (is_gap or below[0] is ahead[1][1]) and _is_header(below, above):
                table, above = table + 1, []
        if len(row) > 1 and not row[min(row)].html.endswith(":"):  # That is a note, as in "Saved: today".
            above.append(row)
            del above[1:-_BEHIND]
        last_number = number
        yield table, ahead.popleft()
        ahead.extend(islice(rows, 1))


def _is_header(below: list[Row], above: list[Row]) -> bool:
    """Whether the first of the rows below names columns, and does not go on with the rows above."""
    (row, *body), (header, *earlier) = below, above
    if any(_kind(cell.html) == "value" for cell in row.values()):
        return False
    is_bolder = _is_bold(row) and not (_is_bold(body[0]) or _is_bold(earlier[-1]))
    repeats_a_name = any(
        _texts([header], column) == {cell.html} and cell.html not in _texts(earlier, column)
        for column, cell in row.items()
    )
    names = [cell.html for cell in row.values()]
    names_values = len(set(names)) == len(names) and any(
        _kinds(body[:2], column) == {"value"} and not _kinds(earlier, column) >= {"value", _kind(cell.html)}
        for column, cell in row.items()
    )
    ends_values = any(_kinds(earlier, column) == {"value"} and _kinds(below, column) == {"text"} for column in row)
    used = {column for each in above for start, cell in each.items() for column in range(start, start + cell.width)}
    is_wider = not used >= row.keys() & body[0].keys()
    is_narrower = all(each.keys() == row.keys() for each in body) and all(each.keys() > row.keys() for each in above)
    return is_bolder or repeats_a_name or names_values or ends_values or is_wider or (is_narrower and len(body) > 1)


def _is_bold(row: Row) -> bool:
    return all(cell.is_bold for cell in row.values())


def _texts(rows: list[Row], column: int) -> set[str]:
    return {row[column].html for row in rows if column in row}


def _kinds(rows: list[Row], column: int) -> set[str]:
    return set(map(_kind, _texts(rows, column)))


def _kind(html: str) -> str:
    """A year may be a column's name."""
    return "year" if _YEAR.fullmatch(html) else "value" if _VALUE.fullmatch(html) else "text"
