"""Finds the tables that hold data, as against those that lay a page out, and writes them as Markdown."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile

from msgspec import Struct

from sitedex.extract.formats.html import markup
from sitedex.extract.formats.html.blocks import Block, Box, Layout

_MAX_COLUMNS = 100
_MAX_BLOCKS_IN_A_CELL = 12

Place = tuple[int, int]  # A row and a column.


class Table(Struct, eq=False):
    places: dict[int, Place]  # Of each block, by its index.
    has_header: bool
    frames: tuple[Box, ...]

    def markdown(self, blocks: list[Block], write: Callable[[Block], str]) -> str:
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        for block in blocks:
            row, column = self.places[block.index]
            text = write(block).replace("|", "\\|")
            rows[row][column] = f"{rows[row][column]} {text}" if column in rows[row] else text
        columns = sorted({column for cells in rows.values() for column in cells})
        lines = [[cells.get(column, "") for column in columns] for cells in rows.values()]
        # Markdown has no table without a header.
        header = lines.pop(0) if self.has_header and 0 in rows else [""] * len(columns)
        return "\n".join(f"| {' | '.join(line)} |" for line in [header, ["---"] * len(columns), *lines])


def tables_of(layout: Layout) -> dict[int, Table]:
    """The data table that each block is in, by the block's index."""
    rows: dict[Box, list[Box]] = defaultdict(list)
    cells: dict[Box, list[Box]] = defaultdict(list)
    for box in [box for box in layout.boxes if box.tag in {"tr", "td", "th"}]:
        if box.parent:
            (rows if box.tag == "tr" else cells)[box.parent].append(box)
    found: dict[int, Table] = {}
    for box in reversed(rows):
        grid = [cells[row] for row in rows[box]]
        if box.node.attrs.get("role") != "presentation" and _holds_data(grid, layout, found):
            places = _places(grid)
            if places and max(column for _, column in places.values()) < _MAX_COLUMNS:
                first_row = rows[box][0].node
                is_in_head = first_row.parent is not None and first_row.parent.tag == "thead"
                has_header = is_in_head or all(cell.tag == "th" or cell.start == cell.end for cell in grid[0])
                in_cell = layout.blocks[min(places)].frames
                frames = tuple(takewhile(lambda frame: frame.tag not in ("td", "th"), in_cell))
                found |= dict.fromkeys(places, Table(places, has_header, frames))
    return found


def _holds_data(grid: list[list[Box]], layout: Layout, inner_tables: dict[int, Table]) -> bool:
    """A cell of a Markdown table is one line, which has no room for headings, listings or other tables."""
    cells = [cell for row in grid for cell in row]
    if max(map(len, grid)) < 2 or any(cell.end - cell.start > _MAX_BLOCKS_IN_A_CELL for cell in cells):
        return False
    if len(grid) == 1 and any(cell.end - cell.start > 1 for cell in cells):
        return False
    return not any(
        block.heading or block.index in inner_tables or (block.box.tag == "pre" and "\n" in block.text)
        for cell in cells
        for block in layout.blocks_in(cell)
    )


def _places(grid: list[list[Box]]) -> dict[int, Place]:
    """A cell that spans several rows or columns stands in the first of them."""
    places: dict[int, Place] = {}
    free_from_row: dict[int, int] = {}  # For each column.
    for row, cells in enumerate(grid):
        column = 0
        for cell in cells:
            while free_from_row.get(column, 0) > row:
                column += 1
            places |= dict.fromkeys(range(cell.start, cell.end), (row, column))
            width = min(markup.number(cell.node, "colspan") or 1, _MAX_COLUMNS)
            if (height := markup.number(cell.node, "rowspan")) > 1 and column < _MAX_COLUMNS:
                free_from_row |= dict.fromkeys(range(column, column + width), row + height)
            column += width
    return places
