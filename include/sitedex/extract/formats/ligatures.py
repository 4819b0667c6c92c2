"""Spells out ligatures, including those that a font gives a wrong character or none."""

import re

_STANDARD = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# These have other meanings too, so they count only inside a word.
_IN_A_WORD = {
    **dict(zip("\x0b\x0c\r\x0e\x0f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),  # TeX's bitmap fonts, in OT1.
    **dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),  # The same, in T1.
    **dict(zip("\uf001\uf002", ("fi", "fl"), strict=True)),  # The private codes of older TrueType fonts.
    **dict(zip("ƟƩƫƞ", ("ti", "tt", "tti", "tf"), strict=True)),  # Calibri, when it is printed to a file.
}
_LETTERS = _STANDARD | _IN_A_WORD | {"Ō": "ft"}  # Calibri again. At a word's start it is a real letter.
_LIGATURE = re.compile(
    f"[{''.join(_LETTERS)}]"
    f"(?:(?<=[{''.join(_STANDARD)}])|(?<=[a-z]{{2}}.)|(?<=[A-Za-z].)(?=[a-z])|(?<!Ō)(?=[a-zà-ÿ]{{2}}))"
)


def expand_ligatures(text: str) -> str:
    """Lines must end in a bare line feed."""
    return _LIGATURE.sub(lambda ligature: _LETTERS[ligature[0]], text)
