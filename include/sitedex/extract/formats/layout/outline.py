"""Finds the lines that a file's bookmarks lead to, and makes headings of them."""

import re
import unicodedata
from collections.abc import Iterator

from sitedex.extract.formats.layout.page import SECTION_NUMBER, Bookmark, Heading, Page, Piece, lines_of, unmarked

_MAX_LINES = 4
_MAX_NUMBER_LENGTH = 16
_MAX_BOOKMARKS_ON_A_PAGE = 200
_NUMBER = re.compile(rf"(?:\w+ )??(?:{SECTION_NUMBER}|[IVX]+\.?|[A-Z]):?(?: |$)")  # "2.1", "Appendix B".
_NO_LETTER = re.compile(r"[\W_]+")


def with_headings(page: Page, bookmarks: list[Bookmark]) -> list[Piece | Heading]:
    """A bookmark whose title is not printed becomes a heading where its view begins."""
    if not bookmarks:
        return list(page.pieces)
    lines = lines_of(page.pieces)
    longest = 1.2 * max(len(each.title) for each in bookmarks) + _MAX_NUMBER_LENGTH
    texts = [" ".join([piece.text for piece in line]) for line in lines]
    keys = [_keys(unmarked(text)) if len(text) < longest else ("", "") for text in texts]
    headings: dict[int, list[Heading]] = {}
    taken: set[int] = set()
    last = 0
    for bookmark in bookmarks[:_MAX_BOOKMARKS_ON_A_PAGE]:
        found = [each for each in _matches(bookmark.title, keys) if taken.isdisjoint(each)]
        if found:
            best = min(found, key=lambda each: _misfit(lines[each[-1]][-1], bookmark, each.start < last))
            start = best.start - (best.start - 1 not in taken and _is_label(texts, lines, best.start - 1))
            heading = Heading("\n".join(texts[start : best.stop]), bookmark.level, lines[best[-1]][-1].type)
            taken.update(range(start, best.stop))
        else:
            below = (index for index, line in enumerate(lines) if line[0].baseline > (bookmark.top or 0))
            start, heading = max(last, next(below, len(lines))), Heading(bookmark.title, bookmark.level)
        headings.setdefault(start, []).append(heading)
        last = start
    items: list[Piece | Heading] = []
    for index, line in enumerate([*lines, []]):
        items += [*headings.get(index, []), *([] if index in taken else line)]
    return items


def _matches(title: str, keys: list[tuple[str, str]]) -> Iterator[range]:
    """The stretches of lines that spell it. Either may have a number that the other lacks."""
    for wanted in set(_keys(title)) - {""}:
        for start, spellings in enumerate(keys):
            for key in spellings:
                end = start + 1
                while key and key != wanted and wanted.startswith(key) and end < min(len(keys), start + _MAX_LINES):
                    key, end = keys[end][0] and key + keys[end][0], end + 1
                if key == wanted:
                    yield range(start, end)


def _misfit(piece: Piece, bookmark: Bookmark, is_out_of_order: bool) -> tuple[bool, bool, float, bool, float]:
    below = 0 if bookmark.top is None else piece.baseline - bookmark.top
    return below < -2 * piece.type.size, is_out_of_order, -piece.type.size, not piece.type.is_bold, abs(below)


def _is_label(texts: list[str], lines: list[list[Piece]], index: int) -> bool:
    """Whether this line is the "Chapter 2" above a title."""
    if index < 0 or not _NUMBER.fullmatch(texts[index]):
        return False
    return lines[index][0].type.size > 0.55 * lines[index + 1][0].type.size and (index == 0 or " " in texts[index])


def _keys(text: str) -> tuple[str, str]:
    """Its letters, with its number and without."""
    key, number = _key(text), _NUMBER.match(text)
    return key, _key(text[number.end() :]) if number else key


def _key(text: str) -> str:
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())
