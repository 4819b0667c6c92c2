"""groff parts words by the spacing of letters, and kerns with spaces. PDFium then misses spaces, and adds others."""

import numpy as np

from sitedex.extract.formats.pdf.glyphs import Glyphs

_MIN_SPACE = 0.13  # In heights of a glyph's room, which is a little more than an em.
_OVERHANGING = list(map(ord, "fjp\ufb00\ufb01\ufb02"))  # In italics, their ink widens their room.


def space_edits(glyphs: Glyphs) -> dict[int, str]:
    """What replaces the character at each position, so that the spaces are where the gaps are."""
    text = glyphs.text
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    indices = np.flatnonzero(codes > ord(" "))
    left, top, right, bottom = glyphs.boxes(indices.tolist()).T
    overhangs = np.isin(codes[indices], _OVERHANGING)
    left[overhangs] = glyphs.origins(indices[overhangs].tolist())[:, 0]
    gaps, space = left[1:] - right[:-1], _MIN_SPACE * (top - bottom)[1:]
    befores, steps = indices[:-1], np.diff(indices)
    is_level = np.abs(np.diff(bottom)) < space
    missing = befores[is_level & (steps == 1) & (gaps > space)].tolist()
    added = (befores[is_level & (steps == 2) & (np.abs(gaps) < space) & ~overhangs[:-1]] + 1).tolist()
    return {index: f"{text[index]} " for index in missing} | dict.fromkeys(added, "")
