"""The streams of a doc file, and the tables in them, as [MS-DOC] tells."""

import struct
from collections.abc import Iterator
from io import BytesIO

from olefile import OleFileIO

STYLES, CHARACTER_PAGES, FONTS = 162, 250, 274  # Where the main stream tells the offset and the size of each table.

_MAIN = "WordDocument"
_FLAGS = struct.Struct("<10xH")
_IS_ENCRYPTED, _IN_SECOND_TABLE = 0x0100, 0x0200


class Streams:
    def __init__(self, body: bytes) -> None:
        self._file = BytesIO(body)
        self._container = OleFileIO(self._file)
        self.main = bytearray(self._container.openstream(_MAIN).read())
        [flags] = _FLAGS.unpack_from(self.main)
        name = "1Table" if flags & _IN_SECOND_TABLE else "0Table"
        is_readable = self._container.exists(name) and not flags & _IS_ENCRYPTED  # Word 6 and 95 have no such stream.
        self._tables: bytes = self._container.openstream(name).read() if is_readable else b""

    def table(self, place: int) -> bytes:
        start, size = struct.unpack_from("<II", self.main, place)
        return self._tables[start : start + size]

    def styles(self) -> Iterator[bytes]:
        """The table's header comes first. An unused style is empty."""
        table, offset = self.table(STYLES), 0
        while (start := offset + 2) <= len(table):
            length = number_at(table, offset)
            yield table[start : start + length]
            offset = start + length + length % 2

    def saved(self) -> bytes:
        """The file, with the changes to `main`."""
        self._container.write_stream(_MAIN, bytes(self.main))
        return self._file.getvalue()


def number_at(data: bytes, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 2], "little")
