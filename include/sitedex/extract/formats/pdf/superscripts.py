"""Finds raised marks, such as a footnote's number, that PDFium joins to the word beside them."""

import re
from collections.abc import Iterator

from sitedex.extract.formats.footnote_marks import is_footnote_mark
from sitedex.extract.formats.pdf.glyphs import Glyphs

_LINE = re.compile(r"[^\r\n]+")
_TOKEN = re.compile(r"[^\W_][\w.,]*[^\W_]")
_RISES = (0.15, 0.8)  # In ems. Any more is another line.


def missing_spaces(glyphs: Glyphs) -> list[int]:
    """The positions that need a space before them."""
    return [
        index
        for line in _LINE.finditer(glyphs.text)
        if not glyphs.is_one_run(*line.span())
        for token in _TOKEN.finditer(glyphs.text, *line.span())
        if not glyphs.is_one_run(*token.span())
        for index in _word_edges(glyphs, *token.span())
    ]


def _word_edges(glyphs: Glyphs, start: int, end: int) -> Iterator[int]:
    """Where the baseline changes between a word and a mark."""
    if _is_raised(glyphs, end - 1, start):
        edge = next(index for index in range(start, end) if _is_raised(glyphs, index, start))
        if is_footnote_mark(glyphs.text[edge:end], beside=glyphs.text[start:edge]):
            yield edge
    elif _is_raised(glyphs, start, end - 1):  # The footnote itself begins with its mark.
        edge = next(index for index in range(start, end) if not _is_raised(glyphs, index, end - 1))
        if is_footnote_mark(glyphs.text[start:edge], beside=glyphs.text[edge:end]):
            yield edge


def _is_raised(glyphs: Glyphs, index: int, base: int) -> bool:
    """A subscript's letter lies above it too, but is the larger of the two."""
    return _RISES[0] < glyphs.rise(index, base) < _RISES[1] and glyphs.em(index) <= glyphs.em(base)
