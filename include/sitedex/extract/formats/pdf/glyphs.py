"""The characters of a PDF page, and where each of them is drawn."""

import ctypes
import math
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

LINE_END_HYPHEN = "\ufffe"  # PDFium writes it in place of a hyphen and the line break after it.


class Vector(NamedTuple):
    x: float
    y: float


class Glyphs:
    """Each method takes a position in `text`."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._page = text_page.raw
        self.text: str = text_page.get_text_range()
        count = text_page.count_chars()
        if len(self.text) != count:  # It lacks some control codes, or has one character for a pair of surrogates.
            self.text = "".join(map(self._character, range(count)))

    def origin(self, index: int) -> Vector:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, index, x, y)
        return Vector(x.value, y.value)

    def up(self, index: int) -> Vector:
        """One em from the baseline towards the top of the glyph, however the text is turned."""
        matrix, size = raw.FS_MATRIX(), raw.FPDFText_GetFontSize(self._page, index)
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        return Vector(matrix.c * size, matrix.d * size)

    def em(self, index: int) -> float:
        return math.hypot(*self.up(index))

    def rise(self, index: int, base: int) -> float:
        """How far one glyph's baseline lies above another's, in ems of the other."""
        origin, base_origin, up = self.origin(index), self.origin(base), self.up(base)
        return ((origin.x - base_origin.x) * up.x + (origin.y - base_origin.y) * up.y) / (up.x**2 + up.y**2 or math.inf)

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

    def is_one_run(self, start: int, end: int) -> bool:
        """Whether one operator draws this stretch, which then has one size and one baseline."""
        return bool(raw.FPDFText_CountRects(self._page, start, end - start) <= 1)

    def _character(self, index: int) -> str:
        code = raw.FPDFText_GetUnicode(self._page, index)
        if code == 2 and raw.FPDFText_IsHyphen(self._page, index) == 1:
            return LINE_END_HYPHEN
        return chr(code) if code <= 0x10FFFF else "\0"
