"""Puts accents on their letters. TeX draws them as glyphs of their own: before the letter, after it, or later."""

import re
import unicodedata

from sitedex.extract.formats.pdf.glyphs import Glyphs, Vector

_COMBINING = dict(
    zip(
        "`ˋ´ˊ^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0300\u0301\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_BELOW = "\u0327\u0328"
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}{''.join(_COMBINING.values())}]")
_DOTLESS = {"ı": "i", "ȷ": "j"}

# In ems.
_TO_THE_LETTER = 0.35  # From an accent's centre, this leads into a small letter and into a capital alike.
_TOLERANCE = 0.15
_WORD_GAP = 0.12


def accent_edits(glyphs: Glyphs) -> dict[int, str]:
    """The new text for each position that changes. An accent that stands over no letter stays as it is."""
    edits: dict[int, str] = {}
    for accent in _ACCENT.finditer(glyphs.text):
        mark = _COMBINING.get(accent[0], accent[0])
        index = _letter_of(glyphs, accent.start(), -_TO_THE_LETTER if mark in _BELOW else _TO_THE_LETTER)
        if index is None:
            continue
        letter = edits.get(index, glyphs.text[index])
        composed = unicodedata.normalize("NFC", _DOTLESS.get(letter, letter) + mark)
        if letter.isalpha() and len(composed) == 1:
            edits |= {index: composed, accent.start(): ""} | _false_spaces(glyphs, accent.start())
    return edits


def _letter_of(glyphs: Glyphs, accent: int, ems_down: float) -> int | None:
    centre, up = glyphs.centre(accent), glyphs.up(accent)
    point = Vector(centre.x - ems_down * up.x, centre.y - ems_down * up.y)
    return glyphs.at(point, _TOLERANCE * glyphs.em(accent))


def _false_spaces(glyphs: Glyphs, accent: int) -> dict[int, str]:
    """PDFium may take the step to an accent, or back from it, for a gap between words."""
    before, after = accent - 1, accent + 1
    while before >= 0 and glyphs.is_generated(before):
        before -= 1
    while after < len(glyphs.text) and glyphs.is_generated(after):
        after += 1
    if before < 0 or after == len(glyphs.text) or glyphs.gap(before, after) > _WORD_GAP:
        return {}
    return dict.fromkeys(range(before + 1, after), "")
