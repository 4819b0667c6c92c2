"""Tells a table from other text that has gaps, and a header from other rows."""

import re
from itertools import pairwise
from statistics import median

from sitedex.extract.formats.layout.page import BULLETS, ITEM_NUMBER, LEADERS, SECTION_NUMBER, Piece
from sitedex.extract.formats.layout.tables.rows import (
    FIGURE,
    Cell,
    Row,
    gaps_of,
)

_MARKER = re.compile(rf"{ITEM_NUMBER}|(?=.*\.){SECTION_NUMBER}|[-–—*]")
_RELATION = re.compile("[=≈≡∼≤≥]")
_AMOUNT = re.compile(r"\W*\d")


def holds_data(rows: list[Row]) -> bool:
    """Lists, listings, tables of contents, justified lines and the columns of a page have gaps too."""
    cells = [cell for row in rows for cell in row.cells]
    if all(piece.type.is_monospaced for cell in cells for piece in cell):
        return False
    if sum(any(LEADERS.search(cell[-1].text) for cell in row.cells) for row in rows) > len(rows) / 3:
        return False
    if all(len(row.cells) == 2 and _MARKER.fullmatch(row.cells[0][0].text) for row in rows):
        return False
    if all(row.cells[0][0].text[0] in BULLETS and row.cells[0][0].text[1:] for row in rows):
        return False
    if len(rows) < 4 and any(sum(len(cell) > 8 for cell in row.cells) > 1 for row in rows):
        return False
    em = cells[0][0].type.size
    if median(right - left for row in rows for left, right in gaps_of(row)) > 2 * em:
        return True
    starts = [[cell[0].left for cell in row.cells[1:]] for row in rows]
    is_aligned = any(abs(one - other) < 0.03 * em for pair in pairwise(starts) for one in pair[0] for other in pair[1])
    return is_aligned or median(cell[0].text.count(" ") for cell in cells) < 2


def is_formula(texts: list[list[str]]) -> bool:
    return sum(any(_RELATION.fullmatch(cell) for cell in row) for row in texts) > len(texts) / 2


def is_aligned(grid: list[list[Cell]]) -> bool:
    """Past the first column, most cells begin, end or have their middle just where one in a nearby row does."""
    verdicts = []
    for column in list(zip(*grid, strict=True))[1:]:
        pieces = [cell[0] for cell in column if cell]
        for index, piece in enumerate(pieces):
            others = pieces[max(0, index - 2) : index] + pieces[index + 1 : index + 3]
            is_title = column[0] and index == 0 and len(grid) > 2  # It may be centred above text that is not.
            if not is_title:
                verdicts.append(bool(FIGURE.fullmatch(piece.text)) or any(line_up(piece, each) for each in others))
    return sum(verdicts) >= 0.7 * len(verdicts)


def line_up(one: Piece, other: Piece) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 0.1 * one.type.size


def is_bold_header(row: Row) -> bool:
    """A row of totals is bold too."""
    return all(cell[0].type.is_bold and not FIGURE.fullmatch(cell[0].text) for cell in row.cells)


def reads_as_header(first: list[Cell], others: list[list[Cell]]) -> bool:
    """It has words above figures, or an empty corner, or leads three columns with plain text."""
    if any(cell and (_AMOUNT.match(cell[0].text) or cell[0].type.is_monospaced) for cell in first):
        return not first[0] and all(first[1:])
    below = zip(*others, strict=True)
    has_figures = any(any(cells) and all(_AMOUNT.match(cell[0].text) for cell in cells if cell) for cells in below)
    return has_figures or (len(first) > 2 and all(len(cell) < 3 for cell in first))
