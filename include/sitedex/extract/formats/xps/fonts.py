"""The widths of characters in the fonts that an XPS file carries."""

import posixpath
from collections.abc import Callable
from functools import cache
from io import BytesIO

from PIL import ImageFont

from sitedex.extract.formats.archive import Archive

_SIZE = 1000
_USUAL_WIDTH = 0.5
_OBFUSCATED_BYTES = 32


def character_widths(archive: Archive, name: str) -> Callable[[str], float]:
    """A function that gives a character's width in ems. It estimates if the font is missing or broken."""
    try:
        data = _deobfuscated(archive.read(name), name) if name in archive else b""
        font = ImageFont.FreeTypeFont(BytesIO(data), _SIZE, layout_engine=ImageFont.Layout.BASIC)
    except (OSError, ValueError):
        return lambda _: _USUAL_WIDTH
    return cache(lambda character: font.getlength(character) / _SIZE)


def _deobfuscated(font: bytes, name: str) -> bytes:
    """The start of an .odttf font is XORed with the GUID that is its name, read backwards."""
    guid, suffix = posixpath.splitext(posixpath.basename(name))
    if suffix != ".odttf":
        return font
    key = bytes.fromhex(guid.replace("-", ""))[::-1] * 2
    return bytes(a ^ b for a, b in zip(font[:_OBFUSCATED_BYTES], key, strict=True)) + font[_OBFUSCATED_BYTES:]
