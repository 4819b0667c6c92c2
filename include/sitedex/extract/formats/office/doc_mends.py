"""Rewrites what office-oxide would misread in a doc file: hidden text, styles of characters, and symbols.

It tells no font, but sizes. So text in a font of symbols gets a size that stands for it.
By [MS-DOC], pages of 512 bytes hold the lists of properties that runs of text have.
"""

import struct
from collections.abc import Iterator

from sitedex.extract.formats.office.doc_streams import CHARACTER_PAGES, FONTS, Streams, number_at
from sitedex.extract.formats.office.symbols import shown, symbol_font

_PAGE = 512
_FONT_NAME = 40  # Its offset in a font's entry.
_FONT, _SYMBOL, _SIZE = b"\x4f\x4a", b"\x09\x6a", b"\x43\x4a"
_STYLE, _HIDDEN, _STRUCK, _POSITION = b"\x30\x4a", b"\x3c\x08", b"\x37\x08", b"\x48\x2a"
_ON, _UNLIKE_THE_STYLE = b"\x01", b"\x81"  # Word writes the second for the first.
_CHARACTER_STYLE = 2
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)  # By a property's top three bits. None if a byte tells it.
_STAND_INS = {"symbol": 2048, "wingdings": 2304, "wingdings 2": 2560}  # In half points. A symbol adds its place.
_FONTS = {size: font for font, size in _STAND_INS.items()}


def mended(body: bytes) -> bytes:
    streams = Streams(body)
    fonts, styles = dict(enumerate(_fonts(streams.table(FONTS)))), dict(_character_styles(streams))
    pages = streams.table(CHARACTER_PAGES)
    for (number,) in struct.iter_unpack("<I", pages[len(pages) - len(pages) // 8 * 4 :]):
        if len(page := memoryview(streams.main)[number * _PAGE : (number + 1) * _PAGE]) == _PAGE:
            for start in {2 * each for each in page[4 * page[-1] + 4 : 5 * page[-1] + 4] if each}:
                changed = _mended_list(bytes(page[start + 1 : start + 1 + page[start]]), fonts, styles)
                page[start : start + 1 + len(changed)] = bytes([len(changed)]) + changed
    return streams.saved()


def restored(text: str, half_points: int) -> tuple[str, int]:
    """What a run shows, and its size if that is no stand-in. Word writes "(" for a symbol that was picked."""
    place = half_points % 256
    if font := _FONTS.get(half_points - place):
        return shown(chr(place) * len(text) if place else text, font), 0
    return text, half_points


def _fonts(table: bytes) -> Iterator[str]:
    offset = 4
    while offset < len(table):
        end = offset + 1 + table[offset]
        yield symbol_font(table[offset + _FONT_NAME : end].decode("utf-16-le", "replace").partition("\0")[0])
        offset = end


def _character_styles(streams: Streams) -> Iterator[tuple[int, dict[bytes, bytes]]]:
    """Each has a part of a fixed size, its name, and its properties."""
    entries = streams.styles()
    name_at = number_at(next(entries, b""), 2)
    for number, style in enumerate(entries):
        if number_at(style, 2) & 0xF == _CHARACTER_STYLE:
            start = name_at + 2 * number_at(style, name_at) + 6
            yield number, dict(_properties(style[start : start + number_at(style, start - 2)]))


def _mended_list(listing: bytes, fonts: dict[int, str], styles: dict[int, dict[bytes, bytes]]) -> bytes:
    """It must not grow, so only the gravest of a style's properties takes the style's place."""
    properties = dict(_properties(listing))
    style = styles.get(number_at(properties[_STYLE], 0), {}) if _STYLE in properties else {}
    if _HIDDEN in properties and _HIDDEN not in style:
        properties[_HIDDEN] = properties[_HIDDEN].replace(_UNLIKE_THE_STYLE, _ON)
    if name := next((each for each in (_HIDDEN, _STRUCK, _POSITION) if each in style and each not in properties), None):
        del properties[_STYLE]
        properties[name] = style[name].replace(_UNLIKE_THE_STYLE, _ON)
    name = _SYMBOL if _SYMBOL in properties else _FONT
    if name in properties and (font := fonts.get(number_at(properties[name], 0))):
        properties[_SIZE] = struct.pack("<H", _STAND_INS[font] + sum(properties.pop(name)[2:3]))
    return b"".join(name + value for name, value in properties.items())


def _properties(listing: bytes) -> Iterator[tuple[bytes, bytes]]:
    offset = 0
    while (start := offset + 2) < len(listing):
        name = listing[offset:start]
        offset = start + (_OPERAND_SIZES[name[1] >> 5] or 1 + listing[start])
        if offset <= len(listing):
            yield name, listing[start:offset]
