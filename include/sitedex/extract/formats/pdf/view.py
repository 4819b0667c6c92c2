"""A PDF page as it is read: turned so that most of its text is upright."""

from collections import Counter
from typing import TypeVar

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from sitedex.extract.formats.pdf.glyphs import Glyphs

_SAMPLES = 7

Length = TypeVar("Length", float, NDArray[np.float64])


class View:
    def __init__(self, page: pdfium.PdfPage, glyphs: Glyphs) -> None:
        text = glyphs.text
        samples = (index for index in range(0, len(text), len(text) // _SAMPLES + 1) if not text[index].isspace())
        ups = Counter(
            (0, 1 if y >= 0 else -1) if abs(y) >= abs(x) else (1 if x > 0 else -1, 0)
            for x, y in map(glyphs.up, samples)
        )
        self._up = ups.most_common(1)[0][0] if ups else (0, 1)
        left, bottom, right, top = page.get_bbox()
        (x1, y1), (x2, y2) = self.turn(left, bottom), self.turn(right, top)
        self._left, self._top = min(x1, x2), min(y1, y2)
        self.height: float = abs(y2 - y1)

    def turn(self, x: Length, y: Length) -> tuple[Length, Length]:
        """A direction in the file, as one to the right and downwards."""
        up_x, up_y = self._up
        return x * up_y - y * up_x, -x * up_x - y * up_y

    def place(self, x: Length, y: Length) -> tuple[Length, Length]:
        """A point in the file, from the top left corner."""
        across, down = self.turn(x, y)
        return across - self._left, down - self._top
