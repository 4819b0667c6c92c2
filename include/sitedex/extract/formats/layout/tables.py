"""Finds tables, with or without rules, by the order in which their text is drawn.

Programs draw a table cell by cell: down the lines of a cell, across to the next, then back and down to the next row.
Rows that leave the same gaps between their cells make a table.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from msgspec import Struct

from sitedex.extract.formats.layout.page import CAPTION, ITEM_NUMBER, LEADERS, SECTION_NUMBER, Piece, Table

# In ems, from baseline to baseline.
_MAX_STEP_IN_A_CELL = 2.3
_MAX_LINE_STEP = 1.5
_MAX_ROW_STEP = 3.6
_LEVEL = 0.6  # Baselines within this are on one line.

_MAX_LINES_IN_A_CELL = 25
_MAX_LINES_BETWEEN_ROWS = 3
_MAX_COLUMNS = 60
_MARKER = re.compile(rf"{ITEM_NUMBER}|(?=.*\.){SECTION_NUMBER}|[-–—*]")
_RELATION = re.compile("[=≈≡∼≤≥]")
_FIGURE = re.compile(r"\W*\d[\d\W]*")

Cell = list[Piece]
Edges = tuple[float, float]


class _Row(Struct):
    start: int  # Among the page's pieces.
    end: int
    cells: list[Cell]


def with_tables(pieces: list[Piece]) -> list[Piece | Table]:
    items: list[Piece | Table] = []
    done = 0
    for rows in _runs(pieces, list(_rows(pieces))):
        if found := _table(pieces, rows, done):
            start, end, table = found
            items += [*pieces[done:start], table]
            done = end
    return items + list(pieces[done:])


def _rows(pieces: list[Piece]) -> Iterator[_Row]:
    done, index = 0, 1
    while index < len(pieces):
        if _is_across(pieces[index - 1], pieces[index]) and (row := _row(pieces, index, done)):
            if not _is_heading(row):
                yield row
            done = index = row.end
        index += 1


def _is_heading(row: _Row) -> bool:
    number, title = row.cells[0][-1], row.cells[1][0]
    return len(row.cells) == 2 and title.type.is_bold and bool(re.fullmatch(SECTION_NUMBER, number.text))


def _is_across(before: Piece, piece: Piece) -> bool:
    """A long word may stick out of its cell into the next."""
    em = piece.type.size
    return piece.left > min(before.right, before.left + 3 * em) and piece.baseline < before.baseline + _LEVEL * em


def _is_under(before: Piece, piece: Piece, step: float) -> bool:
    return _LEVEL * piece.type.size < piece.baseline - before.baseline < step * piece.type.size


def _row(pieces: list[Piece], second: int, done: int) -> _Row | None:
    """The row whose second cell begins here. None where the text only goes on in the page's next column."""
    cells, end = [[pieces[second - 1]], [pieces[second]]], second + 1
    while end < len(pieces) and len(cells) <= _MAX_COLUMNS and len(cells[-1]) <= _MAX_LINES_IN_A_CELL:
        before, piece = pieces[end - 1], pieces[end]
        rise = cells[-1][0].baseline - piece.baseline
        if _is_across(before, piece) and rise < _MAX_LINES_IN_A_CELL / 2 * piece.type.size:
            cells.append([piece])
        elif _is_under(before, piece, _MAX_STEP_IN_A_CELL) and (
            piece.left > min(cells[-2][-1].right, cells[-1][0].left - 1)
        ):
            cells[-1].append(piece)
        else:
            break
        end += 1
    if len(cells) > _MAX_COLUMNS or len(cells[-1]) > _MAX_LINES_IN_A_CELL:
        return None
    # The first cell begins as high as the others, or higher if they are centred beside it.
    top, bottom = min(cell[0].baseline for cell in cells[1:]), max(cell[-1].baseline for cell in cells[1:])
    em = pieces[second].type.size
    highest = top - max(0, pieces[second - 1].baseline - bottom) - _LEVEL * em
    start = second - 1
    while start > done and second - start < _MAX_LINES_IN_A_CELL:
        above = pieces[start - 1]
        is_in_cell = above.baseline > highest and (
            above.right < pieces[second].left
            or (above.baseline > top - _LEVEL * em and above.left < pieces[second].left)
        )
        if not (is_in_cell and _is_under(above, pieces[start], _MAX_STEP_IN_A_CELL)):
            break
        start -= 1
    if (
        pieces[start].baseline - top > bottom - pieces[second - 1].baseline + em
        and pieces[start].baseline > bottom + em
    ):
        return None
    return _Row(start, end, [pieces[start:second], *cells[1:]])


def _runs(pieces: list[Piece], rows: list[_Row]) -> Iterator[list[_Row]]:
    """Rows that follow each other, and may be those of one table."""
    run: list[_Row] = []
    for row in rows:
        if run and not _follows(pieces, run, row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _follows(pieces: list[Piece], run: list[_Row], row: _Row) -> bool:
    last, between = run[-1], pieces[run[-1].end : row.start]
    if len(between) > _MAX_LINES_BETWEEN_ROWS or any(map(Piece.is_beside, between, between[1:])):
        return False
    if any(CAPTION.match(piece.text) for piece in between) or (_is_header(row) and not _is_header(last)):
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
        for left, right in _gaps(earlier)
        for other_left, other_right in _gaps(row)
        if left < other_right and other_left < right
    ]
    # A line between two rows is one too if it keeps to its columns, or if it has only a narrow gap between them.
    edges = [_edges(cell)[0] for cell in row.cells[1:]]
    return bool(shared) and all(
        any(piece.right < right or piece.left > left for left, right in shared) or len(_split(piece, edges)) > 1
        for piece in between
    )


def _is_header(row: _Row) -> bool:
    """A row of totals is bold too."""
    return all(cell[0].type.is_bold and not _FIGURE.fullmatch(cell[0].text) for cell in row.cells)


def _edges(cell: Cell) -> Edges:
    if len(cell) == 1:
        return cell[0].left, cell[0].right
    return min(piece.left for piece in cell), max(piece.right for piece in cell)


def _gaps(row: _Row) -> list[Edges]:
    return [(min(one[1], other[0] - 1), other[0]) for one, other in pairwise(map(_edges, row.cells))]


def _table(pieces: list[Piece], rows: list[_Row], done: int) -> tuple[int, int, Table] | None:
    """With the start and the end of its pieces."""
    if len(rows) < 2 or not _holds_data(rows) or not 1 < len(columns := _columns(rows)) <= _MAX_COLUMNS:
        return None
    lefts = [left for left, _ in columns[1:]]
    start, end = rows[0].start, rows[-1].end
    # In the first or the last row, narrow gaps may have hidden that it is one.
    if start > done and _is_row(pieces[start - 1], columns) and _is_under(pieces[start - 1], pieces[start], 2.5):
        start -= 1
    if end < len(pieces) and _is_row(pieces[end], columns) and _is_under(pieces[end - 1], pieces[end], 2.5):
        end += 1
    grid: list[list[Cell]] = []
    for members in _members(pieces, rows, start, end):
        cells: list[Cell] = [[] for _ in columns]
        for part in (part for piece in members for part in _split(piece, lefts)):
            cells[_column_of(part, columns)].append(part)
        grid.append(cells)
    grid = _unwrapped(grid)
    if len(grid) < 2:
        return None
    texts = [["\n".join(piece.text for piece in cell) for cell in row] for row in grid]
    is_bold = [all(cell[0].type.is_bold for cell in row if cell) for row in grid[:4]]
    is_header_bold = is_bold[0] and not all(is_bold)
    if not is_header_bold and (_is_formula(texts) or not _is_aligned(grid)):
        return None
    return start, end, Table(texts, is_header_bold or _reads_as_header(*grid[:2]), is_header_bold, columns)


def _members(pieces: list[Piece], rows: list[_Row], start: int, end: int) -> Iterator[list[Piece]]:
    """The pieces of each row. One that stands outside the rows is a row of its own."""
    for row in rows:
        yield from ([piece] for piece in pieces[start : row.start])
        yield pieces[row.start : row.end]
        start = row.end
    yield from ([piece] for piece in pieces[start:end])


def _holds_data(rows: list[_Row]) -> bool:
    """Lists, listings, tables of contents, justified lines and the columns of a page have gaps too."""
    cells = [cell for row in rows for cell in row.cells]
    if all(piece.type.is_monospaced for cell in cells for piece in cell):
        return False
    if sum(any(LEADERS.search(cell[-1].text) for cell in row.cells) for row in rows) > len(rows) / 3:
        return False
    if all(len(row.cells) == 2 and _MARKER.fullmatch(row.cells[0][0].text) for row in rows):
        return False
    if len(rows) < 4 and any(sum(len(cell) > 8 for cell in row.cells) > 1 for row in rows):
        return False
    em = cells[0][0].type.size
    if median(right - left for row in rows for left, right in _gaps(row)) > 2 * em:
        return True
    starts = [[cell[0].left for cell in row.cells[1:]] for row in rows]
    is_aligned = any(abs(one - other) < 0.03 * em for pair in pairwise(starts) for one in pair[0] for other in pair[1])
    return is_aligned or median(cell[0].text.count(" ") for cell in cells) < 2


def _is_formula(texts: list[list[str]]) -> bool:
    return sum(any(_RELATION.fullmatch(cell) for cell in row) for row in texts) > len(texts) / 2


def _is_aligned(grid: list[list[Cell]]) -> bool:
    """Past the first column, most cells begin, end or have their middle just where one in a nearby row does."""
    verdicts = []
    for column in list(zip(*grid, strict=True))[1:]:
        pieces = [cell[0] for cell in column if cell]
        for index, piece in enumerate(pieces):
            others = pieces[max(0, index - 2) : index] + pieces[index + 1 : index + 3]
            is_title = column[0] and index == 0 and len(grid) > 2  # It may be centred above text that is not.
            if not is_title:
                verdicts.append(bool(_FIGURE.fullmatch(piece.text)) or any(_line_up(piece, each) for each in others))
    return sum(verdicts) >= 0.7 * len(verdicts)


def _line_up(one: Piece, other: Piece) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 0.1 * one.type.size


def _columns(rows: list[_Row]) -> list[Edges]:
    """The fullest rows show them best, unless few are so full. A cell that spans several changes none."""
    columns: list[Edges] = []
    counts = Counter(len(row.cells) for row in rows)
    is_regular = counts[max(counts)] > 0.7 * len(rows)

    def rank(row: _Row) -> tuple[bool, int, float]:
        is_rare = counts[len(row.cells)] < len(rows) / 5
        return is_rare, -len(row.cells), -min(right - left for left, right in _gaps(row))

    for row in sorted(rows, key=rank):
        for index, (left, right) in enumerate(map(_edges, row.cells)):
            met = [at for at, column in enumerate(columns) if left < column[1] and column[0] < right]
            if not met and is_regular and len(row.cells) == len(columns):
                met = [index]  # A short figure, set right, under a short title that is set left.
            if not met:
                columns.insert(bisect_left(columns, (left, right)), (left, right))
            elif len(met) == 1:
                columns[met[0]] = min(left, columns[met[0]][0]), max(right, columns[met[0]][1])
        if len(columns) > _MAX_COLUMNS:
            break
    return columns


def _column_of(piece: Piece, columns: list[Edges]) -> int:
    return next((index for index, (_, right) in enumerate(columns) if piece.left < right), len(columns) - 1)


def _is_row(piece: Piece, columns: list[Edges]) -> bool:
    is_within = columns[0][0] - 1 < piece.left and piece.right < columns[-1][1] + 2 * piece.type.size
    return is_within and len(_split(piece, [left for left, _ in columns[1:]])) == len(columns)


def _split(piece: Piece, lefts: list[float]) -> list[Piece]:
    """At each word that begins just where a column does."""
    inner = [left for left in lefts if piece.left + 1 < left < piece.right]
    if not inner or len(words := piece.text.split()) != len(piece.word_lefts):
        return [piece]
    cuts = [index for index, at in enumerate(piece.word_lefts) if any(abs(at - left) < 0.4 for left in inner)]
    ends = [*piece.word_lefts, piece.right]
    return [
        Piece(" ".join(words[start:end]), ends[start], ends[end], piece.baseline, piece.type)
        for start, end in pairwise([0, *cuts, len(words)])
    ]


def _unwrapped(grid: list[list[Cell]]) -> list[list[Cell]]:
    """Some programs draw a table line by line. A row with empty cells, closer than others are, then goes on above."""
    steps = [_step(above, row) for above, row in pairwise(grid)]
    usual = median([step for step, row in zip(steps, grid[1:], strict=True) if row[0] and all(row[:2])] or steps)
    rows = grid[:1]
    for step, row in zip(steps, grid[1:], strict=True):
        if not all(row) and step < min(_MAX_LINE_STEP, 0.9 * usual):
            rows[-1] = [above + cell for above, cell in zip(rows[-1], row, strict=True)]
        else:
            rows.append(row)
    return rows


def _step(above: list[Cell], row: list[Cell]) -> float:
    first = min((cell[0] for cell in row if cell), key=lambda piece: piece.baseline)
    return (first.baseline - max(cell[-1].baseline for cell in above if cell)) / first.type.size


def _reads_as_header(first: list[Cell], second: list[Cell]) -> bool:
    """It has words above figures, or an empty corner, or leads three columns with plain text."""
    if any(cell and (_FIGURE.fullmatch(cell[0].text) or cell[0].type.is_monospaced) for cell in first):
        return not first[0] and all(first[1:])
    has_figures = any(cell and _FIGURE.fullmatch(cell[0].text) for cell in second)
    return has_figures or (len(first) > 2 and all(len(cell) < 3 for cell in first))
