"""The main text of a doc file. It lies in pieces, and a position in it counts characters through all of them."""

import struct
from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from sitedex.extract.formats.office.doc.streams import (
    CHARACTER_PAGES,
    HIDDEN,
    PARAGRAPH_PAGES,
    PIECES,
    SECTIONS,
    SHAPES,
    Properties,
    Streams,
    number_at,
    properties_of,
)

STYLE = b"style"  # Among a paragraph's properties.

_LENGTH_AT = 76
_PIECE = struct.Struct("<2xIH")
_HAS_BYTES = 1 << 30  # A piece with one byte for each character states twice its offset, and this bit.
_ENTRY_SIZES = {SECTIONS: 12, SHAPES: 26}  # The tables of positions that office-oxide follows.
_ELSEWHERE = b"\x46\x66"  # A list of properties that is too long for a page.
_DELETED, _JOINS_STYLES = b"\x00\x08", b"\x18\x08"
_ON = (b"\1", b"\x81")


class _Piece(NamedTuple):
    position: int
    offset: int
    width: int  # Of a character, in bytes.
    changes: int = 0  # If it is odd, its half numbers a list of properties that a fast save has added.

    def from_position(self, position: int) -> "_Piece":
        return self._replace(position=position, offset=self.offset + (position - self.position) * self.width)


class Text:
    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        table, offset = streams.table(PIECES), 0
        self._changes: list[Properties] = []
        while table[offset] == 1:
            start, offset = offset + 3, offset + 3 + number_at(table, offset + 1)
            self._changes.append(properties_of(table[start:offset]))
        self._head = table[: offset + 1]
        positions, entries = _positions(table[offset + 5 :], _PIECE.size)
        self._end = positions[-1]
        self._pieces = [
            _Piece(position, *(((at - _HAS_BYTES) // 2, 1) if at & _HAS_BYTES else (at, 2)), changes)
            for position, (at, changes) in zip(positions, _PIECE.iter_unpack(entries), strict=False)
        ]
        parts = map(self._decoded, self._pieces, (end - start for start, end in pairwise(positions)))
        self.characters = "".join(parts)[: number_at(streams.main, _LENGTH_AT, 4)]
        self.section_ends = set(_positions(streams.table(SECTIONS), _ENTRY_SIZES[SECTIONS])[0])
        self._runs = {place: sorted(streams.runs(place)) for place in (CHARACTER_PAGES, PARAGRAPH_PAGES)}

    def character_properties(self, position: int) -> Properties:
        start, changes = self._lists(position, CHARACTER_PAGES)
        main = self._streams.main
        return properties_of(main[start + 1 : start + 1 + main[start]] if start else b"") | changes

    def paragraph_properties(self, position: int) -> Properties:
        """The position is that of the paragraph's end."""
        start, changes = self._lists(position, PARAGRAPH_PAGES)
        listing = self._streams.main[paragraph_list_at(self._streams, start)] if start else b""
        properties = properties_of(listing[2:])
        if _ELSEWHERE in properties:
            data, at = self._streams.data, number_at(properties[_ELSEWHERE], 0, 4)
            properties |= properties_of(data[at + 2 : at + 2 + number_at(data, at)])
        return {STYLE: bytes(listing[:2])} | properties | changes

    def is_deleted(self, position: int) -> bool:
        return self.character_properties(position).get(_DELETED) in _ON

    def is_shown(self, position: int) -> bool:
        names = {name for name, value in self.character_properties(position).items() if value in _ON}
        return _DELETED not in names and (HIDDEN not in names or _JOINS_STYLES in names)

    def insert(self, texts: list[tuple[int, str]]) -> None:
        """Each becomes a new piece at its position. Only the streams change."""
        streams, texts = self._streams, sorted(texts, key=itemgetter(0))
        old = {each.position: each for each in self._pieces} | {at: self._piece(at) for at, _ in texts}
        places, shifts, pieces = [at for at, _ in texts], [0], []
        streams.main += bytes(len(streams.main) % 2)
        for at, text in texts:
            encoded = text.encode("utf-16-le", "replace")
            pieces.append(_Piece(at + shifts[-1], len(streams.main), 2))
            shifts.append(shifts[-1] + len(encoded) // 2)
            streams.main += encoded

        def moved(position: int) -> int:
            return position + shifts[bisect_left(places, position)]

        pieces += [each._replace(position=at + shifts[bisect_right(places, at)]) for at, each in old.items()]
        pieces.sort()
        table = _packed([*(each.position for each in pieces), moved(self._end)]) + b"".join(
            _PIECE.pack(each.offset if each.width == 2 else 2 * each.offset + _HAS_BYTES, each.changes)
            for each in pieces
        )
        streams.replace_table(PIECES, self._head + _packed([len(table)]) + table)
        for place, size in _ENTRY_SIZES.items():
            positions, entries = _positions(streams.table(place), size)
            streams.replace_table(place, _packed(list(map(moved, positions))) + entries)
        streams.main[_LENGTH_AT : _LENGTH_AT + 4] = _packed([moved(number_at(streams.main, _LENGTH_AT, 4))])

    def _decoded(self, piece: _Piece, length: int) -> str:
        """Only so that marks and the names of fields can be found. Each position stays one character."""
        data = self._streams.main[piece.offset : piece.offset + max(length, 0) * piece.width]
        return "".join(map(chr, data if piece.width == 1 else memoryview(data[: len(data) // 2 * 2]).cast("H")))

    def _piece(self, position: int) -> _Piece:
        index = bisect_right(self._pieces, position, key=attrgetter("position"))
        return self._pieces[index - 1].from_position(position)

    def _lists(self, position: int, place: int) -> tuple[int, Properties]:
        piece, runs = self._piece(position), self._runs[place]
        index = bisect_right(runs, piece.offset, key=itemgetter(0))
        is_changed = piece.changes % 2 and piece.changes // 2 < len(self._changes)
        return runs[index - 1][1] if index else 0, self._changes[piece.changes // 2] if is_changed else {}


def paragraph_list_at(streams: Streams, offset: int) -> slice:
    """The list begins with the paragraph's style. One or two bytes before it tell its length."""
    if words := streams.main[offset]:
        return slice(offset + 1, offset + 2 * words)
    return slice(offset + 2, offset + 2 + 2 * streams.main[offset + 1])


def _positions(table: bytes, entry_size: int) -> tuple[tuple[int, ...], bytes]:
    """Such a table has one position more than it has entries, which follow them."""
    count = (len(table) + entry_size) // (4 + entry_size)
    return struct.unpack_from(f"<{count}I", table), table[4 * count :][: (count - 1) * entry_size]


def _packed(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)
