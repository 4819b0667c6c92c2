"""Finds rows by the order in which text is drawn.

Programs draw a table cell by cell: down the lines of a cell, across to the next, then back and down to the next row.
"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from sitedex.extract.formats.layout.page import SECTION_NUMBER, Piece

# In ems, from baseline to baseline.
_MAX_STEP_IN_A_CELL = 2.3
MAX_LINE_STEP = 1.5
_LEVEL = 0.6  # Baselines within this are on one line.

_MAX_LINES_IN_A_CELL = 25
MAX_COLUMNS = 60
FIGURE = re.compile(r"\W*\d[\d\W]*")

Cell = list[Piece]
Edges = tuple[float, float]


class Row(Struct):
    start: int  # Among the page's pieces.
    end: int
    cells: list[Cell]


def rows_of(pieces: list[Piece]) -> Iterator[Row]:
    last: Row | None = None
    index = 1
    while index < len(pieces):
        if _is_across(pieces[index - 1], pieces[index]) and (row := _row(pieces, index, last)):
            if not _is_heading(row):
                yield row
            last, index = row, row.end
        index += 1


def _is_heading(row: Row) -> bool:
    number, title = row.cells[0][-1], row.cells[1][0]
    return len(row.cells) == 2 and title.type.is_bold and bool(re.fullmatch(SECTION_NUMBER, number.text))


def _is_across(before: Piece, piece: Piece) -> bool:
    """A long word may stick out of its cell into the next."""
    em = piece.type.size
    return piece.left > min(before.right, before.left + 3 * em) and piece.baseline < before.baseline + _LEVEL * em


def is_under(before: Piece, piece: Piece, step: float) -> bool:
    return _LEVEL * piece.type.size < piece.baseline - before.baseline < step * piece.type.size


def _is_next_line(cells: list[Cell], piece: Piece) -> bool:
    """Whether it goes on with the last cell: it is neither back in an earlier one, nor far down in a later."""
    before = cells[-1][-1]
    step = MAX_LINE_STEP if piece.left > before.right else _MAX_STEP_IN_A_CELL
    return is_under(before, piece, step) and piece.left > min(cells[-2][-1].right, cells[-1][0].left - 1)


def _ceiling(last: Row | None, first: Piece) -> float:
    """No cell begins as high as the row above its own. Text that does so belongs to what stands beside the table."""
    if last is None or first.left > last.cells[-1][0].right:
        return -math.inf
    top = min(cell[0].baseline for cell in last.cells) + _LEVEL * first.type.size
    return top if top < first.baseline else -math.inf


def _row(pieces: list[Piece], second: int, last: Row | None) -> Row | None:
    """The row whose second cell begins here. None where the text only goes on in the page's next column."""
    done, ceiling = last.end if last else 0, _ceiling(last, pieces[second - 1])
    cells, end = [[pieces[second - 1]], [pieces[second]]], second + 1
    while end < len(pieces) and len(cells) <= MAX_COLUMNS and len(cells[-1]) <= _MAX_LINES_IN_A_CELL:
        before, piece = pieces[end - 1], pieces[end]
        rise = cells[-1][0].baseline - piece.baseline
        if _is_across(before, piece) and piece.baseline > ceiling and rise < _MAX_LINES_IN_A_CELL / 2 * piece.type.size:
            cells.append([piece])
        elif _is_next_line(cells, piece):
            cells[-1].append(piece)
        else:
            break
        end += 1
    if len(cells) > MAX_COLUMNS or len(cells[-1]) > _MAX_LINES_IN_A_CELL:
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
        if not (is_in_cell and is_under(above, pieces[start], _MAX_STEP_IN_A_CELL)):
            break
        start -= 1
    if (
        pieces[start].baseline - top > bottom - pieces[second - 1].baseline + em
        and pieces[start].baseline > bottom + em
    ):
        return None
    return Row(start, end, [pieces[start:second], *cells[1:]])


def edges_of(cell: Cell) -> Edges:
    if len(cell) == 1:
        return cell[0].left, cell[0].right
    return min(piece.left for piece in cell), max(piece.right for piece in cell)


def gaps_of(row: Row) -> list[Edges]:
    return [(min(one[1], other[0] - 1), other[0]) for one, other in pairwise(map(edges_of, row.cells))]
