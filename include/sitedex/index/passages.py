"""Cuts a section's Markdown into passages that can be read alone.

A cut falls between paragraphs if it can, else between lines, sentences or words. A table or a code block is cut only
between its lines, and each part gets the table's header or the block's fences.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

PASSAGE_LENGTH = 1500  # In characters. Only a passage with a wide table, or a long line of code or link, is longer.
MAX_PASSAGE_LENGTH = 6000
_MAX_HEADER_LENGTH = 3000

# The lines that may belong to a table, or be a fence: those with a bar, a tab, ``` or ~~~.
_LINE = re.compile(r"^(?:[^\n|\t`~]++|`(?!``)|~(?!~~))*+.+", re.MULTILINE)
_FENCE = re.compile(r"((?:[ >]|[-*+] |\d{1,9}[.)] )*+)(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
_UNDER_A_HEADER = re.compile(r"[ >]*+(?=.*-)[-|: ]+")
LINK_TARGET = r"\]\((?:<[^<>\s]*+>|[^()\s]*+)\)"  # With the bracket that ends the link's text.
_LINK = r"(?<!\\)\[(?:\\.|[^\[\]\\\n])*+" + LINK_TARGET
_LINK_OR_CODE = re.compile(_LINK + r"|(?<![`\\])(`++)[^\n]{1,300}?\1")
_HEADING = re.compile(r"#{1,6} ")
_BETWEEN_LINES = (re.compile(r"\n[ >]*\n"), re.compile(r"\n"))
_WITHIN_A_LINE = (re.compile(r"(?<=[^\d\s][.!?]) +|(?<=[。！？])"), re.compile(r" +"))
_BLANK_LINES = re.compile(r"(?:[ >\t]*+\n)*+")


class Passage(NamedTuple):
    """Its Markdown is `opening + markdown[start:end] + closing`."""

    start: int
    end: int
    opening: str = ""
    closing: str = ""


class _Listing(NamedTuple):
    """A table or a code block. Its rows or lines of code lie between `body_start` and `body_end`."""

    start: int
    end: int
    body_start: int
    body_end: int
    opening: str = ""
    closing: str = ""


def cut(markdown: str) -> list[Passage]:
    """Only white space and the marks of empty quoted lines lie between the passages."""
    if len(markdown) <= PASSAGE_LENGTH:
        return [Passage(0, len(markdown))] if markdown.strip() else []
    return [passage for passage in _Cutter(markdown).passages() if markdown[passage.start : passage.end].strip()]


class _Cutter:
    def __init__(self, markdown: str) -> None:
        self._text = markdown
        self._listings = list(_listings(markdown))
        self._ends = [listing.end for listing in self._listings]

    def passages(self) -> Iterator[Passage]:
        start, opening = 0, ""
        while len(self._text) - start > (room := _room_after(opening)):
            end, next_start = self._next_cut(start, room, start + MAX_PASSAGE_LENGTH - len(opening))
            listing = self._listing_around(end)
            yield Passage(start, end, opening, listing.closing if listing else "")
            start, opening = next_start, listing.opening if listing else ""
        yield Passage(start, len(self._text), opening)

    def _next_cut(self, start: int, room: int, furthest: int) -> tuple[int, int]:
        """Where this passage ends, and where the next one starts."""
        limit, left = start + room, len(self._text) - start
        ideal = start + left // ceil(left / room)  # Equal lengths avoid a tiny last passage.
        for gap in _BETWEEN_LINES:
            cuts = [found.span() for found in gap.finditer(self._text, start + room // 4, limit + 1)]
            cuts.sort(key=lambda span: abs(span[0] - ideal))
            if best := next((span for span in cuts if self._may_end_at(span, limit)), None):
                return best[0], self._after_blank_lines(best[0] + 1)
        if listing := self._listing_around(limit):
            return self._cut_at_a_long_row(start, limit, furthest, listing)
        return self._cut_in_a_line(start, ideal, limit, furthest)

    def _may_end_at(self, span: tuple[int, int], limit: int) -> bool:
        end, after = span
        if listing := self._listing_around(end):
            fits = end + len(listing.closing) <= limit
            return fits and after == end + 1 and listing.body_start < end < listing.body_end
        return not _HEADING.match(self._text, self._text.rfind("\n", max(end - 300, 0), end) + 1)

    def _cut_at_a_long_row(self, start: int, limit: int, furthest: int, listing: _Listing) -> tuple[int, int]:
        """Cuts before the row, or after it if the passage has nothing else."""
        row = self._text.rfind("\n", start, limit + 1 - len(listing.closing))
        if max(start, listing.body_start) < row < listing.body_end:
            return row, row + 1
        if start < listing.start and not _HEADING.match(self._text, start):
            return listing.start - 1, listing.start
        furthest -= len(listing.closing)
        end = self._text.find("\n", max(start, listing.body_start) + 1, min(furthest, listing.body_end))
        if end < 0 and listing.end <= furthest:
            end = listing.end
        return (furthest, furthest) if end < 0 else (end, self._after_blank_lines(end + 1))

    def _cut_in_a_line(self, start: int, ideal: int, limit: int, furthest: int) -> tuple[int, int]:
        line_start = max(start, self._text.rfind("\n", start, limit) + 1)
        reach = min(furthest, limit + 2500)  # A URL has 2,000 characters at most.
        wholes = [found.span() for found in _LINK_OR_CODE.finditer(self._text, line_start, reach)]
        for gap in _WITHIN_A_LINE:
            cuts = [
                found.span() for found in gap.finditer(self._text, max(line_start, (start + ideal) // 2) + 1, limit)
            ]
            cuts.sort(key=lambda span: abs(span[0] - ideal))
            if best := next((span for span in cuts if not any(a < span[0] < b for a, b in wholes)), None):
                return best
        end = next((a if a > start else b for a, b in wholes if a < limit < b), limit)
        return end, end

    def _listing_around(self, place: int) -> _Listing | None:
        index = bisect_left(self._ends, place + 1)
        return self._listings[index] if index < len(self._ends) and self._listings[index].start <= place else None

    def _after_blank_lines(self, place: int) -> int:
        """Inside a code block, blank lines belong to the code."""
        if self._listing_around(place - 1) or not (blank := _BLANK_LINES.match(self._text, place)):
            return place
        return blank.end()


def _room_after(opening: str) -> int:
    """The header of a wide table takes at most two thirds of a passage."""
    return max(PASSAGE_LENGTH - len(opening), len(opening) // 2)


def _listings(text: str) -> Iterator[_Listing]:
    if not any(mark in text for mark in ("|", "\t", "```", "~~~")):
        return
    lines = _LINE.finditer(text)
    line = next(lines, None)
    while line:
        first = line
        if fence := _FENCE.fullmatch(first[0]):
            last = next((each for each in lines if _closes(each[0], fence[2])), None)
            body_end, end = (last.start() - 1, last.end()) if last else (len(text), len(text))
            indent = re.sub(r"[^>]", " ", fence[1])
            fences = (f"{indent}{fence[2]}{fence[3]}\n", f"\n{indent}{fence[2]}") if len(first[0]) < 100 else ("", "")
            yield _Listing(first.start(), end, first.end() + 1, body_end, *fences)
            line = next(lines, None)
            continue
        rows = [first]
        while (line := next(lines, None)) and line.start() == rows[-1].end() + 1 and not _FENCE.fullmatch(line[0]):
            rows.append(line)
        start, end = first.start(), rows[-1].end()
        if len(rows) > 2 and _UNDER_A_HEADER.fullmatch(rows[1][0]):
            header = text[start : rows[2].start()]
            yield _Listing(start, end, rows[2].start(), end, header if len(header) <= _MAX_HEADER_LENGTH else "")
        elif len(rows) > 1:  # Such as the rows of a spreadsheet, with tabs between their cells.
            yield _Listing(start, end, start, end)


def _closes(line: str, fence: str) -> bool:
    marks = line.strip(" >")
    return marks.startswith(fence) and not marks.strip(fence[0])
