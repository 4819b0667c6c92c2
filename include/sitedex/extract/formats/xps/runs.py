"""An XPS page has no words, only runs of glyphs. This tells where they stand."""

import math
import re
from collections.abc import Callable

from sitedex.extract.formats.layout.page import MIN_SIZE, NONCHARACTERS, Piece, Type
from sitedex.extract.formats.ligatures import expand_ligatures
from sitedex.extract.formats.safe_xml import Element

POINTS = 0.75  # In one of XPS's units.

# One glyph of Indices: (characters:glyphs)index,width,… Each part is optional, and a width is in hundredths of an em.
_GLYPH = re.compile(r"\s*(?:\((?P<characters>\d+)(?::(?P<glyphs>\d+))?\))?[^,]*(?:,\s*(?P<width>[^,\s]+))?")


def span_of(glyphs: Element, natural_width: Callable[[str], float]) -> Piece:
    """Text that is turned gets the place that it has when the page is turned to read it."""
    text = glyphs.get("UnicodeString", "").removeprefix("{}")
    em, x, y = (float(glyphs.get(name, "0")) for name in ("FontRenderingEmSize", "OriginX", "OriginY"))
    direction = -1 if int(glyphs.get("BidiLevel", "0")) % 2 else 1
    # As complex numbers: the origin, and one unit along the baseline.
    origin, along = complex(x, y), complex(1, 0)
    for element in (glyphs, *glyphs.iterancestors()):
        if matrix := _matrix(element):
            across, down, shift = matrix
            origin = origin.real * across + origin.imag * down + shift
            along = along.real * across + along.imag * down
    scale = abs(along) or 1
    origin, size = origin * along.conjugate() / scale * POINTS, em * scale * POINTS
    edges = origin.real, origin.real + direction * size * _width(text, glyphs.get("Indices", ""), natural_width)
    if not math.isfinite(sum(edges) + origin.imag):
        raise ValueError("a run of glyphs has no finite place")
    type = Type(max(round(size, 1), MIN_SIZE), is_bold="Bold" in glyphs.get("StyleSimulations", ""))
    return Piece(expand_ligatures(NONCHARACTERS.sub("", text)), min(edges), max(edges), origin.imag, type)


def _matrix(element: Element) -> tuple[complex, complex, complex] | None:
    """Where its transform takes a step across, a step down, and the origin."""
    stated = element.get("RenderTransform", "")
    if not stated and len(element) and element[0].tag.endswith(".RenderTransform") and len(element[0]):
        stated = element[0][0].get("Matrix", "")
    if stated.count(",") != 5:
        return None
    a, b, c, d, e, f = map(float, stated.split(","))
    return complex(a, b), complex(c, d), complex(e, f)


def _width(text: str, indices: str, natural_width: Callable[[str], float]) -> float:
    """In ems. A glyph that states no width has that of its characters in the font."""
    width, position = 0.0, 0
    for glyph in filter(None, map(_GLYPH.match, indices.split(";"))):
        # The further glyphs of a cluster will each move on by one character.
        following = position + int(glyph["characters"] or 1) - int(glyph["glyphs"] or 1) + 1
        width += float(glyph["width"]) / 100 if glyph["width"] else sum(map(natural_width, text[position:following]))
        position = following
    return width + sum(map(natural_width, text[position:]))
