"""An XPS page has no words, only runs of glyphs. They are joined by where they stand."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from sitedex.extract.formats.safe_xml import Element

# In ems.
_WORD_GAP = 0.15
_LINE_GAP = 0.5

# One glyph of Indices: (characters:glyphs)index,width,… Each part is optional, and a width is in hundredths of an em.
_GLYPH = re.compile(r"\s*(?:\((?P<characters>\d+)(?::(?P<glyphs>\d+))?\))?[^,]*(?:,\s*(?P<width>[^,\s]+))?")


class GlyphRun(NamedTuple):
    text: str
    start: float
    end: float
    baseline: float
    em: float
    transforms: list[str]  # Positions can be compared only under the same ones.

    @classmethod
    def of(cls, glyphs: Element, natural_width: Callable[[str], float]) -> Self:
        text = glyphs.get("UnicodeString", "").removeprefix("{}")
        em, start = float(glyphs.get("FontRenderingEmSize", "0")), float(glyphs.get("OriginX", "0"))
        direction = -1 if int(glyphs.get("BidiLevel", "0")) % 2 else 1
        end = start + direction * em * _width(text, glyphs.get("Indices", ""), natural_width)
        transforms = list(filter(None, (each.get("RenderTransform") for each in (glyphs, *glyphs.iterancestors()))))
        return cls(text, start, end, float(glyphs.get("OriginY", "0")), em, transforms)

    def separator_before(self, following: Self) -> str:
        if following.transforms != self.transforms or abs(following.baseline - self.baseline) > self.em * _LINE_GAP:
            return "\n"
        is_adjacent = abs(following.start - self.end) <= self.em * _WORD_GAP
        return "" if is_adjacent or self.text.endswith(" ") or following.text.startswith(" ") else " "


def joined(runs: Iterable[GlyphRun]) -> Iterator[str]:
    previous = None
    for run in runs:
        yield previous.separator_before(run) + run.text if previous else run.text
        previous = run


def _width(text: str, indices: str, natural_width: Callable[[str], float]) -> float:
    """In ems. A glyph that states no width has that of its characters in the font."""
    width, position = 0.0, 0
    for glyph in filter(None, map(_GLYPH.match, indices.split(";"))):
        # The further glyphs of a cluster will each move on by one character.
        following = position + int(glyph["characters"] or 1) - int(glyph["glyphs"] or 1) + 1
        width += float(glyph["width"]) / 100 if glyph["width"] else sum(map(natural_width, text[position:following]))
        position = following
    return width + sum(map(natural_width, text[position:]))
