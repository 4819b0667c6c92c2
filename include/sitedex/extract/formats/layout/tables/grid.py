"""Finds the columns of some rows, and mends the cells and rows that the order of drawing has got wrong."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from statistics import median

from sitedex.extract.formats.layout.page import Piece
from sitedex.extract.formats.layout.tables.rows import (
    FIGURE,
    MAX_COLUMNS,
    MAX_LINE_STEP,
    Cell,
    Edges,
    Row,
    edges_of,
    gaps_of,
)

_SAME_PLACE = 0.2  # In points.


def with_narrow_gaps(rows: list[Row]) -> list[Row]:
    """A figure that is set right may touch the next cell. The first row shows where that begins."""
    lefts = [cell[0].left for cell in rows[0].cells[1:] if not FIGURE.fullmatch(cell[0].text)]

    def parts(cell: Cell) -> list[Cell]:
        split = split_at(cell[0], lefts)
        return [[part] for part in split] if len(cell) == 1 and FIGURE.fullmatch(split[0].text) else [cell]

    return [Row(row.start, row.end, [part for cell in row.cells for part in parts(cell)]) for row in rows]


def columns_of(rows: list[Row]) -> list[Edges]:
    """The fullest rows show them best, unless few are so full. A cell that spans several changes none."""
    columns: list[Edges] = []
    counts = Counter(len(row.cells) for row in rows)

    def rank(row: Row) -> tuple[bool, int, float]:
        is_rare = counts[len(row.cells)] < len(rows) / 5
        return is_rare, -len(row.cells), -min(right - left for left, right in gaps_of(row))

    for row in [*sorted(rows[1:], key=rank), rows[0]]:  # Titles are often centred, so they come last.
        for left, right in map(edges_of, row.cells):
            met = [at for at, column in enumerate(columns) if left < column[1] and column[0] < right]
            if not met:
                columns.insert(bisect_left(columns, (left, right)), (left, right))
            elif len(met) == 1:
                columns[met[0]] = min(left, columns[met[0]][0]), max(right, columns[met[0]][1])
        if len(columns) > MAX_COLUMNS:
            break
    return _under_titles(columns, rows)


def _under_titles(columns: list[Edges], rows: list[Row]) -> list[Edges]:
    """A short title and its short cells make two columns, if one is set left and the other right."""
    titled = {column_of(cell[0], columns) for cell in rows[0].cells}
    filled = {column_of(cell[0], columns) for row in rows[1:] for cell in row.cells}
    untitled, joins_next = filled - titled, set()
    for index in sorted(titled - filled):
        sides = (index + 1, index - 1) if index == 1 else (index - 1, index + 1)  # The corner may be empty.
        if (other := next((side for side in sides if side in untitled), None)) is not None:
            untitled.remove(other)
            joins_next.add(min(index, other))
    return [
        (columns[index - 1][0] if index - 1 in joins_next else left, right)
        for index, (left, right) in enumerate(columns)
        if index not in joins_next
    ]


def column_of(piece: Piece, columns: list[Edges]) -> int:
    return next((index for index, (_, right) in enumerate(columns) if piece.left < right), len(columns) - 1)


def split_at(piece: Piece, lefts: list[float]) -> list[Piece]:
    """At each word that begins just where a column does."""
    inner = [left for left in lefts if piece.left + 1 < left < piece.right]
    if not inner or len(words := piece.text.split()) != len(piece.word_lefts):
        return [piece]
    cuts = [index for index, at in enumerate(piece.word_lefts) if any(abs(at - left) < _SAME_PLACE for left in inner)]
    ends = [*piece.word_lefts, piece.right]
    return [
        Piece(" ".join(words[start:end]), ends[start], ends[end], piece.baseline, piece.type, ends[start:end])
        for start, end in pairwise([0, *cuts, len(words)])
    ]


def in_true_rows(grid: list[list[Cell]]) -> list[list[Cell]]:
    """Where the order cannot tell a cell's next line from a row with empty cells, the spacing of other rows does."""
    steps = [_step(above, row) for above, row in pairwise(grid)]
    usual = median([step for step, row in zip(steps, grid[1:], strict=True) if all(row[:2])] or steps)
    rows = grid[:1]
    for step, row in zip(steps, grid[1:], strict=True):
        if not all(row) and step < min(MAX_LINE_STEP, 0.9 * usual):  # The table is drawn line by line.
            rows[-1] = [above + cell for above, cell in zip(rows[-1], row, strict=True)]
        else:
            rows += _parted(row, usual) if usual > MAX_LINE_STEP else [row]
    return rows


def _parted(row: list[Cell], usual_step: float) -> list[list[Cell]]:
    """A line that hangs a row's step below the rest of its row begins another."""
    column = max(index for index, cell in enumerate(row) if cell)
    cell, bottom = row[column], max((each[-1].baseline for each in row[:column] if each), default=0)
    cuts = [
        index
        for index, (above, piece) in enumerate(pairwise(cell), 1)
        if abs((piece.baseline - max(above.baseline, bottom)) / piece.type.size - usual_step) < 0.1
    ]
    rows = [row]
    rows += [[[] for _ in row] for _ in cuts]
    for each, (start, end) in zip(rows, pairwise([0, *cuts, len(cell)]), strict=True):
        each[column] = cell[start:end]
    return rows


def _step(above: list[Cell], row: list[Cell]) -> float:
    first = min((cell[0] for cell in row if cell), key=lambda piece: piece.baseline)
    return (first.baseline - max(cell[-1].baseline for cell in above if cell)) / first.type.size
