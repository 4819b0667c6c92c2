"""Takes running headers, footers and page numbers off the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from sitedex.extract.formats.layout.page import Page, Piece, Type, lines_of, unmarked

_MARGIN = 0.2  # Of the page's height.
_MAX_LINES = 4
_MAX_SIZE = 12  # In points. A larger line is a title, as on each of several slides.
_APART = 1.6  # In ems, from baseline to baseline. The lines of a paragraph are closer.
_NEARBY = 2  # Pages. Left and right ones may have different headers.
_NUMBER = re.compile(r"\d{1,9}|\b(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})\b")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?0(?: ?(?:/|of) ?0)?[-–— ]*")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class _Line(Struct, eq=False):
    """One near the top or the bottom of a page."""

    page: int
    pieces: list[Piece]
    place: int  # Its distance from that edge, negative at the bottom.
    pattern: str  # Its text, with 0 for each number.
    numbers: list[int]
    is_apart: bool  # From the next line inwards.
    is_large: bool
    is_running: bool = False


def remove_furniture(pages: list[Page], body: Type) -> list[str]:
    """Gives the text that it has removed, but for bare page numbers."""
    edges = [(page, list(_edge(page, sign, body))) for page in pages if not page.is_scan for sign in (1, -1)]
    by_place: dict[int, dict[int, _Line]] = defaultdict(dict)
    for _, lines in edges:
        for line in lines:
            by_place[line.place][line.page] = line
    for _, lines in edges:
        for line in lines:
            line.is_running = _is_running(line, by_place)
    # The header of a chapter of one page is never repeated, but it stands where the others do.
    running = Counter(line.place for _, lines in edges for line in lines if line.is_running and line.is_apart)
    places = {place for place, count in running.items() if count > max(2, 0.6 * len(by_place[place]))}
    places = {place for place in places if running[place] > len(pages) / 4}
    removed: list[str] = []
    for page, lines in edges:
        furniture = _outermost(lines, places)
        gone = {piece for line in furniture for piece in line.pieces}
        page.pieces = [piece for piece in page.pieces if piece not in gone]
        texts = (unmarked(piece.text) for line in furniture for piece in line.pieces)
        removed += [text for text in texts if not _PAGE_NUMBER.fullmatch(_NUMBER.sub("0", text.lower()))]
    return removed


def _outermost(lines: list[_Line], places: set[int]) -> list[_Line]:
    """Those that run from page to page, as far in as white space sets them apart from the text."""
    count = 0
    for index, line in enumerate(lines, 1):
        if not (line.is_running or (line.place in places and not line.is_large)):
            break
        if line.is_apart:
            count = index
    return lines[:count]


def _edge(page: Page, sign: int, body: Type) -> Iterator[_Line]:
    """From the top inwards, or with a negative sign from the bottom."""
    pieces = sorted(page.pieces, key=lambda piece: sign * piece.baseline)
    lines = [sorted(line, key=lambda piece: piece.left) for line in lines_of(pieces[: 8 * _MAX_LINES])]
    for line, inner in pairwise([*lines, []][: _MAX_LINES + 1]):
        distance = line[0].baseline if sign > 0 else page.height - line[0].baseline
        if not 0 <= distance <= _MARGIN * page.height or _is_in_table(line, inner):
            return
        text = " ".join(piece.text for piece in line).lower()
        type = max((piece.type for piece in line), key=lambda type: type.size)
        yield _Line(
            page.number,
            line,
            sign * max(1, round(distance / 2)),
            _NUMBER.sub("0", text),
            [_value(number) for number in _NUMBER.findall(text)],
            is_apart=_is_apart(line[0], inner[0]) if inner else len(lines) > 1,
            is_large=type.size > (1.05 * body.size if type.is_bold else max(1.25 * body.size, _MAX_SIZE)),
        )


def _is_apart(piece: Piece, inner: Piece) -> bool:
    return abs(inner.baseline - piece.baseline) > _APART * piece.type.size or not piece.type.has_size_of(inner.type)


def _is_in_table(line: list[Piece], inner: list[Piece]) -> bool:
    """A long table has its header row on every page."""
    if min(len(line), len(inner)) < 2 or (step := abs(inner[0].baseline - line[0].baseline) / line[0].type.size) > 3:
        return False
    is_numbered = any(_PAGE_NUMBER.fullmatch(_NUMBER.sub("0", piece.text.lower())) for piece in line + inner)
    if is_numbered and step < _APART and len(line) == 2:  # A header of two lines.
        return False
    return len(line) > 3 or sum(any(map(piece.overlaps, inner)) for piece in line) > 1


def _is_running(line: _Line, by_place: dict[int, dict[int, _Line]]) -> bool:
    """A nearby page has the same words in that place, or a number that counts the pages as this one does."""
    if line.is_large:
        return False
    if _PAGE_NUMBER.fullmatch(line.pattern) and line.numbers[0] == line.page:
        return True
    for step in range(-_NEARBY, _NEARBY + 1):
        for place in (line.place - 1, line.place, line.place + 1):
            if not step or not (other := by_place.get(place, {}).get(line.page + step)):
                continue
            if other.pattern == line.pattern and len(line.numbers) == len(other.numbers):
                if all(theirs - own in (0, step) for own, theirs in zip(line.numbers, other.numbers, strict=True)):
                    return True
            elif any(number + step in _outer_numbers(other) for number in _outer_numbers(line)):
                return True
    return False


def _outer_numbers(line: _Line) -> list[int]:
    """Those that stand alone at one of its ends."""
    texts = line.pieces[0].text, line.pieces[-1].text
    return [_value(text) for text in texts if _NUMBER.fullmatch(text)]


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    digits = [_ROMAN[letter] for letter in number]
    return sum(-digit if digit < following else digit for digit, following in pairwise([*digits, 0]))
