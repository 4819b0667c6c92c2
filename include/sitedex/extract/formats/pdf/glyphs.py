"""The characters of a PDF page, and where each of them is drawn."""

import ctypes
import math
from collections import deque
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

LINE_END_HYPHEN = "\ufffe"  # PDFium writes it in place of a hyphen and the line break after it.

# These are called for every glyph. With plain addresses they fill an array, in half the time that pypdfium2's take.
_ARGUMENTS = (ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
_GET_ORIGIN = ctypes.cast(raw.FPDFText_GetCharOrigin, ctypes.PYFUNCTYPE(ctypes.c_int, *_ARGUMENTS, ctypes.c_void_p))
_GET_BOX = ctypes.cast(raw.FPDFText_GetLooseCharBox, ctypes.PYFUNCTYPE(ctypes.c_int, *_ARGUMENTS))


class Vector(NamedTuple):
    x: float
    y: float


class Glyphs:
    """Each method takes a position in `text`."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._page = text_page.raw
        self._address = ctypes.cast(self._page, ctypes.c_void_p).value
        self._name = ctypes.create_string_buffer(256)
        self.text: str = text_page.get_text_range()
        length = text_page.count_chars()
        if len(self.text) != length:  # It lacks some control codes, or has one character for a pair of surrogates.
            self.text = "".join(map(self._character, range(length)))

    def origins(self, indices: list[int]) -> NDArray[np.float64]:
        """A row of x and y for each."""
        points = np.zeros((len(indices), 2))
        xs, ys = (count(points.ctypes.data + offset, points.strides[0]) for offset in (0, points.itemsize))
        deque(map(_GET_ORIGIN, repeat(self._address), indices, xs, ys), maxlen=0)
        return np.nan_to_num(points, posinf=0, neginf=0)

    def boxes(self, indices: list[int]) -> NDArray[np.float64]:
        """A row of left, top, right and bottom for each: the room that it takes in its line."""
        boxes = np.zeros((len(indices), 4), np.float32)
        deque(map(_GET_BOX, repeat(self._address), indices, count(boxes.ctypes.data, boxes.strides[0])), maxlen=0)
        return np.nan_to_num(boxes.astype(np.float64), posinf=0, neginf=0)

    def font_name(self, index: int) -> str:
        length = raw.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        return self._name.value.decode("latin-1") if 0 < length <= len(self._name) else ""

    def up(self, index: int) -> Vector:
        """One em from the baseline towards the top of the glyph, however the text is turned."""
        matrix, size = raw.FS_MATRIX(), raw.FPDFText_GetFontSize(self._page, index)
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        return Vector(matrix.c * size, matrix.d * size)

    def em(self, index: int) -> float:
        return math.hypot(*self.up(index))

    def centre(self, index: int) -> Vector:
        """Of its ink."""
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._page, index, left, right, bottom, top)
        return Vector((left.value + right.value) / 2, (bottom.value + top.value) / 2)

    def at(self, point: Vector, tolerance: float) -> int | None:
        index: int = raw.FPDFText_GetCharIndexAtPos(self._page, point.x, point.y, tolerance, tolerance)
        return index if index >= 0 else None

    def gap(self, first: int, second: int) -> float:
        """The white space between two glyphs, in ems of the first."""
        one, other = raw.FS_RECTF(), raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, first, one)
        raw.FPDFText_GetLooseCharBox(self._page, second, other)
        gaps = other.left - one.right, one.left - other.right, other.bottom - one.top, one.bottom - other.top
        return float(max(gaps) / (self.em(first) or math.inf))

    def is_generated(self, index: int) -> bool:
        """Whether it is a space or a line break that PDFium has guessed from a gap."""
        return bool(raw.FPDFText_IsGenerated(self._page, index) == 1)

    def _character(self, index: int) -> str:
        code = raw.FPDFText_GetUnicode(self._page, index)
        if code == 2 and raw.FPDFText_IsHyphen(self._page, index) == 1:
            return LINE_END_HYPHEN
        return chr(code) if code <= 0x10FFFF else "\0"
