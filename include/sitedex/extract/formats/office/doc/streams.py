"""The streams of a doc file, and the tables, styles and properties in them."""

import struct
from collections.abc import Iterator
from io import BytesIO

from olefile import OleFileIO

from sitedex.extract.formats.office.doc.container import container_of

# Where the main stream tells the offset and the size of each table.
STYLES, SECTIONS, CHARACTER_PAGES, PARAGRAPH_PAGES, FONTS, PIECES, SHAPES = 162, 202, 250, 258, 274, 418, 474
LISTS, LIST_USES = 738, 746

Properties = dict[bytes, bytes]  # The operands, by the two bytes that name each property.
HIDDEN, ENDS_INNER_ROW = b"\x3c\x08", b"\x4c\x24"

_FLAGS = struct.Struct("<10xH")
_IS_ENCRYPTED, _IN_SECOND_TABLE = 0x0100, 0x0200
_PAGE = 512
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)  # By a property's top three bits. None if the operand tells it.
_ROW_DEFINITION = b"\x08\xd6"  # The one operand that tells its size in two bytes.


class Streams:
    def __init__(self, body: bytes) -> None:
        file = OleFileIO(BytesIO(body))
        self.main = bytearray(file.openstream("WordDocument").read())
        [flags] = _FLAGS.unpack_from(self.main)
        self._name = "1Table" if flags & _IN_SECOND_TABLE else "0Table"
        is_readable = file.exists(self._name) and not flags & _IS_ENCRYPTED  # Word 6 and 95 have no such stream.
        self.tables = bytearray(file.openstream(self._name).read() if is_readable else b"")
        self.data: bytes = file.openstream("Data").read() if file.exists("Data") else b""

    def table(self, place: int) -> bytes:
        start, size = struct.unpack_from("<II", self.main, place)
        return bytes(self.tables[start : start + size])

    def replace_table(self, place: int, table: bytes) -> None:
        struct.pack_into("<II", self.main, place, len(self.tables), len(table))
        self.tables += table

    def styles(self) -> Iterator[tuple[bytes, bytes]]:
        """The part of a fixed size, and the first list of properties, which follows the name. Empty if unused."""
        table = self.table(STYLES)
        name_at, offset = number_at(table, 4), 2 + number_at(table, 0)
        while (start := offset + 2) <= len(table):
            style = table[start : start + number_at(table, offset)]
            list_at = name_at + 2 * number_at(style, name_at) + 6
            yield style[:name_at], style[list_at : list_at + number_at(style, list_at - 2)]
            offset = start + len(style) + len(style) % 2

    def runs(self, place: int) -> Iterator[tuple[int, int]]:
        """The offsets of each run's text and of its list of properties, which is 0 for none. Pages hold the lists."""
        pages, step = self.table(place), 13 if place == PARAGRAPH_PAGES else 1
        for (number,) in struct.iter_unpack("<I", pages[len(pages) - len(pages) // 8 * 4 :]):
            if len(page := self.main[number * _PAGE : (number + 1) * _PAGE]) == _PAGE:
                for index, words in enumerate(page[4 * page[-1] + 4 :: step][: page[-1]]):
                    yield number_at(page, 4 * index, 4), words and number * _PAGE + 2 * words

    def saved(self) -> bytes:
        return container_of({"Data": self.data, self._name: bytes(self.tables), "WordDocument": bytes(self.main)})


def number_at(data: bytes | bytearray, offset: int, size: int = 2) -> int:
    return int.from_bytes(data[offset : offset + size], "little")


def properties_of(listing: bytes | bytearray) -> Properties:
    properties, offset = {}, 0
    while (start := offset + 2) < len(listing):
        name = bytes(listing[offset:start])
        offset = start + (_OPERAND_SIZES[name[1] >> 5] or 1 + number_at(listing, start, 1 + (name == _ROW_DEFINITION)))
        if offset <= len(listing):
            properties[name] = bytes(listing[start:offset])
    return properties
