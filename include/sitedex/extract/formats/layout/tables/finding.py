"""Rows that leave the same gaps between their cells make a table."""

from collections.abc import Iterator
from itertools import chain, pairwise

from sitedex.extract.formats.layout.page import CAPTION, Piece, Table
from sitedex.extract.formats.layout.tables.grid import column_of, columns_of, in_true_rows, split_at, with_narrow_gaps
from sitedex.extract.formats.layout.tables.neighbours import side_by_side, unstacked
from sitedex.extract.formats.layout.tables.rows import (
    MAX_COLUMNS,
    Cell,
    Edges,
    Row,
    edges_of,
    gaps_of,
    is_under,
    rows_of,
)
from sitedex.extract.formats.layout.tables.signs import (
    holds_data,
    is_aligned,
    is_bold_header,
    is_formula,
    reads_as_header,
)

_MAX_ROW_STEP = 3.6  # In ems, from baseline to baseline.
_MAX_LINES_BETWEEN_ROWS = 3


def with_tables(pieces: list[Piece]) -> list[Piece | Table]:
    items: list[Piece | Table] = []
    done = 0
    for rows in chain.from_iterable(map(unstacked, _runs(pieces, list(rows_of(pieces))))):
        if found := _table(pieces, rows, done):
            start, end, table = found
            items += [*pieces[done:start], *side_by_side(table)]
            done = end
    return items + list(pieces[done:])


def _runs(pieces: list[Piece], rows: list[Row]) -> Iterator[list[Row]]:
    """Rows that follow each other, and may be those of one table."""
    run: list[Row] = []
    for row in rows:
        if run and not _follows(pieces, run, row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _follows(pieces: list[Piece], run: list[Row], row: Row) -> bool:
    last, between = run[-1], pieces[run[-1].end : row.start]
    if len(between) > _MAX_LINES_BETWEEN_ROWS or any(map(Piece.is_beside, between, between[1:])):
        return False
    if any(CAPTION.match(piece.text) for piece in between) or (is_bold_header(row) and not is_bold_header(last)):
        return False
    sizes = [each.type.size for each in (last.cells[0][0], *between, row.cells[0][0])]
    em = max(sizes)
    bottom, top = max(cell[-1].baseline for cell in last.cells), min(cell[0].baseline for cell in row.cells)
    steps = [below - above for above, below in pairwise([bottom, *(piece.baseline for piece in between), top])]
    if top <= bottom or max(steps) > _MAX_ROW_STEP * em or min(sizes) < 0.72 * em:
        return False
    shared = [
        (max(left, other_left), min(right, other_right))
        for earlier in (run[0], last)
        for left, right in gaps_of(earlier)
        for other_left, other_right in gaps_of(row)
        if left < other_right and other_left < right
    ]
    # A line between two rows is one too if it keeps to its columns, or if it has only a narrow gap between them.
    edges = [edges_of(cell)[0] for cell in row.cells[1:]]
    return bool(shared) and all(
        any(piece.right < right or piece.left > left for left, right in shared) or len(split_at(piece, edges)) > 1
        for piece in between
    )


def _table(pieces: list[Piece], rows: list[Row], done: int) -> tuple[int, int, Table] | None:
    """With the start and the end of its pieces."""
    if len(rows) < 2 or not holds_data(rows):
        return None
    rows = with_narrow_gaps(rows)
    if not 1 < len(columns := columns_of(rows)) <= MAX_COLUMNS:
        return None
    lefts = [left for left, _ in columns[1:]]
    start, end = rows[0].start, rows[-1].end
    # In the first or the last row, narrow gaps may have hidden that it is one.
    if (
        start > done
        and _is_row(pieces[start - 1], columns)
        and is_under(pieces[start - 1], pieces[start], _MAX_ROW_STEP)
    ):
        start -= 1
    if end < len(pieces) and _is_row(pieces[end], columns) and is_under(pieces[end - 1], pieces[end], _MAX_ROW_STEP):
        end += 1
    grid: list[list[Cell]] = []
    for members in _members(pieces, rows, start, end):
        cells: list[Cell] = [[] for _ in columns]
        for part in (part for piece in members for part in split_at(piece, lefts)):
            cells[column_of(part, columns)].append(part)
        grid.append(cells)
    grid = in_true_rows(grid)
    if len(grid) < 2:
        return None
    texts = [["\n".join(piece.text for piece in cell) for cell in row] for row in grid]
    is_bold = [all(cell[0].type.is_bold for cell in row if cell) for row in grid[:4]]
    is_header_bold = is_bold[0] and not all(is_bold)
    if not is_header_bold and (is_formula(texts) or not is_aligned(grid)):
        return None
    return start, end, Table(texts, is_header_bold or reads_as_header(grid[0], grid[1:4]), is_header_bold, columns)


def _members(pieces: list[Piece], rows: list[Row], start: int, end: int) -> Iterator[list[Piece]]:
    """The pieces of each row. One that stands outside the rows is a row of its own."""
    for row in rows:
        yield from ([piece] for piece in pieces[start : row.start])
        yield [piece for cell in row.cells for piece in cell]
        start = row.end
    yield from ([piece] for piece in pieces[start:end])


def _is_row(piece: Piece, columns: list[Edges]) -> bool:
    is_within = columns[0][0] - 1 < piece.left and piece.right < columns[-1][1] + 2 * piece.type.size
    return is_within and len(split_at(piece, [left for left, _ in columns[1:]])) == len(columns)
