"""Parts the tables that stand below each other on one sheet. An empty row alone may only part groups of rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from sitedex.extract.formats.office.grid import NumberedRow, Row, has_value, kind_of

_AHEAD, _BEHIND = 6, 5  # In rows.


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
    if has_value(row):
        return False
    if _is_bold(row) and not (_is_bold(body[0]) or _is_bold(earlier[-1])):
        return True
    if any(cell.html in _texts(earlier, column) for column, cell in row.items()):
        return False
    if any(cell.html in _texts([header], column) for column, cell in row.items()):
        return True
    names = {cell.html for cell in row.values()}
    is_lower = any(name[0].islower() for name in names) and not any(each.html[0].islower() for each in header.values())
    return (
        len(names) == len(row)
        and not is_lower
        and (_has_other_kinds(below, earlier) or _has_other_columns(below, above))
    )


def _has_other_kinds(below: list[Row], earlier: list[Row]) -> bool:
    """Whether a name stands above values, or words take over a column of values."""
    row, *body = below
    return any(
        (_kinds(body[:2], column) == {"value"} and not _kinds(earlier, column) >= {"value", kind_of(cell.html)})
        or (_kinds(earlier, column) == {"value"} and _kinds(below, column) == {"text"})
        for column, cell in row.items()
    )


def _has_other_columns(below: list[Row], above: list[Row]) -> bool:
    row, *body = below
    used = {column for each in above for start, cell in each.items() for column in range(start, start + cell.width)}
    is_narrower = all(each.keys() == row.keys() for each in body) and all(each.keys() > row.keys() for each in above)
    return not used >= row.keys() & body[0].keys() or (is_narrower and len(body) > 1)


def _is_bold(row: Row) -> bool:
    return all(cell.is_bold for cell in row.values())


def _texts(rows: list[Row], column: int) -> set[str]:
    return {row[column].html for row in rows if column in row}


def _kinds(rows: list[Row], column: int) -> set[str]:
    return set(map(kind_of, _texts(rows, column)))
