"""Parts tables that stand so close together that their rows seem to be those of one."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from msgspec.structs import replace

from sitedex.extract.formats.layout.page import Table
from sitedex.extract.formats.layout.tables.rows import FIGURE, Row
from sitedex.extract.formats.layout.tables.signs import is_bold_header, line_up, reads_as_header

_MIN_EXTRA_SPACE = 0.6  # In ems.
_SAMPLE = 3  # Rows.


def unstacked(rows: list[Row]) -> Iterator[list[Row]]:
    """Another table begins below more space than the rows have, with other columns or with a header of its own."""
    steps = [
        min(cell[0].baseline for cell in row.cells) - max(cell[-1].baseline for cell in above.cells)
        for above, row in pairwise(rows)
    ]
    start = 0
    if len(rows) > 3:
        wide = median_low(steps) + _MIN_EXTRA_SPACE * rows[0].cells[0][0].type.size
        for index in range(2, len(rows) - 1):
            if index - start > 1 and steps[index - 1] > wide >= max(steps[index - 2], steps[index]):
                above, below = rows[max(start + 1, index - _SAMPLE) : index], rows[index : index + _SAMPLE]
                is_next = rows[index - 1].end == rows[index].start
                if _has_moved(above, below) or (is_next and _leads_like(rows[start], below)):
                    yield rows[start:index]
                    start = index
    yield rows[start:]


def _has_moved(above: list[Row], below: list[Row]) -> bool:
    """Whether most columns are in other places."""
    earlier = [cell[0] for row in above for cell in row.cells[1:]]
    stays = [any(line_up(cell[0], piece) for piece in earlier) for row in below for cell in row.cells[1:]]
    return sum(stays) <= len(stays) / 2 and all(
        any(line_up(cell[0], other[0]) for row in below[:-1] for other in row.cells) for cell in below[-1].cells[1:]
    )


def _leads_like(header: Row, rows: list[Row]) -> bool:
    """Under a bold header, plain rows are only another group."""
    if is_bold_header(header) or any(len(row.cells) != len(header.cells) for row in rows):
        return False
    others = [row.cells for row in rows[1:]]
    return reads_as_header(header.cells, others) and reads_as_header(rows[0].cells, others)


def side_by_side(table: Table) -> Iterator[Table]:
    """Where they are drawn line by line, only a header that repeats itself shows where each begins."""
    header = table.rows[0]
    width = header.index(header[0], 2) if header[0] in header[2:] else len(header)
    is_repeated = header == header[:width] * (len(header) // width) and len(set(header)) == width
    has_labels = any(row[0] and not any(row[1:]) for row in table.rows)  # They are about the whole width.
    if has_labels or not (table.has_header and is_repeated and all(header) and not any(map(FIGURE.fullmatch, header))):
        width = len(header)
    for start in range(0, len(header), width):
        rows = [cells for row in table.rows if any(cells := row[start : start + width])]
        yield replace(table, rows=rows, columns=table.columns[start : start + width])
