"""Rewrites what office-oxide would misread in a doc file: labels, forms, inner tables, hidden text and symbols.

It tells no font, but sizes. So text in a font of symbols gets a size that stands for it.
"""

import struct
from collections.abc import Iterator

from sitedex.extract.formats.office.doc.forms import answers_of
from sitedex.extract.formats.office.doc.labels import labels_of
from sitedex.extract.formats.office.doc.streams import (
    CHARACTER_PAGES,
    ENDS_INNER_ROW,
    FONTS,
    HIDDEN,
    PARAGRAPH_PAGES,
    PIECES,
    Properties,
    Streams,
    number_at,
    properties_of,
)
from sitedex.extract.formats.office.doc.text import Text, paragraph_list_at
from sitedex.extract.formats.office.symbols import shown, symbol_font

_FONT_NAME = 40  # Its offset in a font's entry.
_FONT, _SYMBOL, _SIZE = b"\x4f\x4a", b"\x09\x6a", b"\x43\x4a"
_STYLE, _STRUCK, _POSITION = b"\x30\x4a", b"\x37\x08", b"\x48\x2a"
_ON, _UNLIKE_THE_STYLE = b"\x01", b"\x81"  # Word writes the second for the first.
_CHARACTER_STYLE = 2
_IN_TABLE = b"\x16\x24"
_STAND_INS = {"symbol": 2048, "wingdings": 2304, "wingdings 2": 2560}  # In half points. A symbol adds its place.
_FONTS = {size: font for font, size in _STAND_INS.items()}


def mended(body: bytes) -> bytes:
    streams = Streams(body)
    if not streams.table(PIECES):  # It is locked, or older than Word 97.
        return body
    _mend_characters(streams)
    text = Text(streams)
    text.insert([*labels_of(streams, text), *answers_of(streams, text)])
    _mend_inner_rows(streams)
    return streams.saved()


def restored(text: str, half_points: int) -> tuple[str, int]:
    """What a run shows, and its size if that is no stand-in. Word writes "(" for a symbol that was picked."""
    place = half_points % 256
    if font := _FONTS.get(half_points - place):
        return shown(chr(place) * len(text) if place else text, font), 0
    return text, half_points


def _mend_characters(streams: Streams) -> None:
    fonts = dict(enumerate(_fonts(streams.table(FONTS))))
    styles = {
        number: properties_of(listing)
        for number, (head, listing) in enumerate(streams.styles())
        if number_at(head, 2) & 0xF == _CHARACTER_STYLE
    }
    for start in {start for _, start in streams.runs(CHARACTER_PAGES) if start}:
        changed = _mended_list(properties_of(streams.main[start + 1 : start + 1 + streams.main[start]]), fonts, styles)
        streams.main[start : start + 1 + len(changed)] = bytes([len(changed)]) + changed


def _mend_inner_rows(streams: Streams) -> None:
    """The library would end the outer row where a row of a table in a cell ends. That end becomes a plain paragraph."""
    for start in {start for _, start in streams.runs(PARAGRAPH_PAGES) if start}:
        place = paragraph_list_at(streams, start)
        if properties_of((listing := streams.main[place])[2:]).get(ENDS_INNER_ROW) == _ON:
            streams.main[place] = (listing[:2] + _IN_TABLE + _ON).ljust(len(listing), b"\0")


def _fonts(table: bytes) -> Iterator[str]:
    offset = 4
    while offset < len(table):
        end = offset + 1 + table[offset]
        yield symbol_font(table[offset + _FONT_NAME : end].decode("utf-16-le", "replace").partition("\0")[0])
        offset = end


def _mended_list(properties: Properties, fonts: dict[int, str], styles: dict[int, Properties]) -> bytes:
    """It must not grow, so only the gravest of a style's properties takes the style's place."""
    style = styles.get(number_at(properties[_STYLE], 0), {}) if _STYLE in properties else {}
    if HIDDEN in properties and HIDDEN not in style:
        properties[HIDDEN] = properties[HIDDEN].replace(_UNLIKE_THE_STYLE, _ON)
    if name := next((each for each in (HIDDEN, _STRUCK, _POSITION) if each in style and each not in properties), None):
        del properties[_STYLE]
        properties[name] = style[name].replace(_UNLIKE_THE_STYLE, _ON)
    name = _SYMBOL if _SYMBOL in properties else _FONT
    if name in properties and (font := fonts.get(number_at(properties[name], 0))):
        properties[_SIZE] = struct.pack("<H", _STAND_INS[font] + sum(properties.pop(name)[2:3]))
    return b"".join(name + value for name, value in properties.items())
