"""Keeps together what the end of a column or a page has parted."""

import re
from statistics import median_low
from typing import TypeGuard

from sitedex.extract.formats.hyphenation import ends_broken
from sitedex.extract.formats.layout.page import CAPTION, Block, Heading, Paragraph, Table, Type
from sitedex.extract.formats.layout.paragraphs import SENTENCE_END

_MAX_INTERRUPTIONS = 8
_FIRST_WORD = re.compile(r"(\S+)\s*")


def join_columns(blocks: list[Block], body: Type) -> list[Block]:
    """A footnote or a table that stands inside a sentence comes after its paragraph."""
    joined: list[Block] = []
    for block in blocks:
        if _is_text(block, body) and block.text[0].islower() and (index := _unfinished(joined, body)) is not None:
            above = joined[index]
            assert isinstance(above, Paragraph)
            if above.ends_full and not SENTENCE_END.search(above.text[-8:]):
                above.text, above.ends_full = f"{above.text}\n{block.text}", block.ends_full
                continue
        joined.append(block)
    return joined


def join_pages(first: list[Block], second: list[Block], body: Type) -> None:
    """Each text stays on its page, but for the rest of a broken word. Footnotes and floats step aside."""
    if first and second and isinstance(first[-1], Table) and isinstance(second[0], Table):
        _repeat_header(first[-1], second[0])
    if (index := _unfinished(first, body)) is None or not isinstance(above := first[index], Paragraph):
        return
    rest = next((each for each in second[:_MAX_INTERRUPTIONS] if not _interrupts(each, body)), None)
    if rest is None or not _is_text(rest, body):
        return
    is_open = rest.text[0].islower() and not SENTENCE_END.search(above.text[-8:])
    if above.ends_full or is_open:
        first.append(first.pop(index))
    if is_open:
        second.insert(0, second.pop(second.index(rest)))
        if ends_broken(above.text) and (word := _FIRST_WORD.match(rest.text)):
            above.text, rest.text = f"{above.text}\n{word[1]}", rest.text[word.end() :]
            if not rest.text:
                second.remove(rest)


def _is_text(block: Block, body: Type) -> TypeGuard[Paragraph]:
    return isinstance(block, Paragraph) and not (block.is_code or block.is_item) and block.type.has_size_of(body)


def _interrupts(block: Block, body: Type) -> bool:
    if isinstance(block, Paragraph):
        is_small = not block.is_code and block.type.size < 0.93 * body.size
        return is_small or block.text.isdigit() or bool(CAPTION.match(block.text))
    return not isinstance(block, Heading)


def _unfinished(blocks: list[Block], body: Type) -> int | None:
    """The place of the last paragraph, if only interruptions follow it."""
    for index in reversed(range(len(blocks))[-_MAX_INTERRUPTIONS:]):
        if not _interrupts(block := blocks[index], body):
            return index if isinstance(block, Paragraph) and not block.is_code else None
    return None


def _repeat_header(table: Table, rest: Table) -> None:
    """A first row that only looks like a header, below one of its own, is data."""
    if not table.has_header or rest.is_header_bold or len(table.columns) != len(rest.columns):
        return
    if rest.has_header and not table.is_header_bold and not _has_same_columns(table, rest):
        return
    if all(one[0] < other[1] and other[0] < one[1] for one, other in zip(table.columns, rest.columns, strict=True)):
        rest.rows, rest.has_header = [table.rows[0], *rest.rows[rest.rows[0] == table.rows[0] :]], True


def _has_same_columns(table: Table, rest: Table) -> bool:
    """Most begin, end or have their middle in the same place. The margins of facing pages may differ."""
    margin = rest.columns[0][0] - table.columns[0][0]
    moves = [(one[0] - other[0], one[1] - other[1]) for one, other in zip(rest.columns, table.columns, strict=True)]
    errors = [
        min(abs(move - shift) for move in (left, right, (left + right) / 2) for shift in (0, margin))
        for left, right in moves[1:]
    ]
    return median_low(errors) < 1
