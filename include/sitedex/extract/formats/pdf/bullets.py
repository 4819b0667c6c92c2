"""Chromium prints the bullets of a list as shapes. Each becomes a character at the start of its line."""

import ctypes
from bisect import bisect_left
from collections.abc import Iterator
from itertools import repeat

import pypdfium2 as pdfium
from pypdfium2 import raw

from sitedex.extract.formats.layout.page import Piece
from sitedex.extract.formats.pdf.view import View

# A page may have an object for each glyph. With plain addresses, these are quicker than pypdfium2's.
_GET_OBJECT = ctypes.cast(raw.FPDFPage_GetObject, ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int))
_COUNT_SEGMENTS = ctypes.cast(raw.FPDFPath_CountSegments, ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p))
_GET_BOUNDS = ctypes.cast(raw.FPDFPageObj_GetBounds, ctypes.PYFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 5))

_MIN_WIDTH, _MAX_WIDTH = 1.4, 12  # In points.
# In ems of the line. A check box, or the key of a chart, is larger.
_MAX_SIZE = 0.55
_MIN_RISE, _MAX_RISE = 0.1, 0.6  # Of its centre, above the baseline.
_MAX_GAP = 1.6
_MAX_NEIGHBOURS = 100


def add_bullets(page: pdfium.PdfPage, view: View, pieces: list[Piece]) -> None:
    by_baseline: list[Piece] = []
    for x, y, width in _dots(page, view):
        by_baseline = by_baseline or sorted(pieces, key=lambda piece: piece.baseline)
        start = bisect_left(by_baseline, y, key=lambda piece: piece.baseline)
        for piece in by_baseline[start : start + _MAX_NEIGHBOURS]:
            em = piece.type.size
            if piece.baseline - y > _MAX_RISE * em:
                break
            if 0 < piece.left - x < _MAX_GAP * em and piece.baseline - y > _MIN_RISE * em and width < _MAX_SIZE * em:
                piece.text, piece.left, piece.word_lefts = f"• {piece.text}", x, [x, *piece.word_lefts]
                break


def _dots(page: pdfium.PdfPage, view: View) -> Iterator[tuple[float, float, float]]:
    """The centre and the width of each small shape that is as wide as it is high."""
    address = ctypes.cast(page.raw, ctypes.c_void_p).value
    objects = list(map(_GET_OBJECT, repeat(address), range(raw.FPDFPage_CountObjects(page))))
    bounds = (ctypes.c_float * 4)()
    places = [ctypes.addressof(bounds) + index * ctypes.sizeof(ctypes.c_float) for index in range(4)]
    for shape in [each for each in objects if _COUNT_SEGMENTS(each) > 3]:  # Only a path has any.
        _GET_BOUNDS(shape, *places)
        left, bottom, right, top = bounds
        if _MIN_WIDTH < (width := right - left) < _MAX_WIDTH and abs(top - bottom - width) < 0.3 * width:
            yield *view.place((left + right) / 2, (bottom + top) / 2), width
