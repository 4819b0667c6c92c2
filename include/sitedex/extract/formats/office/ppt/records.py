"""A ppt file is a tree of records. A fast save appends new ones, so a directory tells which of them count."""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from olefile import OleFileIO

_HEADER = struct.Struct("<HHI")
_CONTAINER = 0xF
_TAG_DATA = 0x138B  # It holds records, although it does not say so.
_EDIT, _DIRECTORY = 0x0FF5, 0x1772


class Record(NamedTuple):
    kind: int
    instance: int
    data: memoryview
    is_container: bool

    def children(self) -> Iterator["Record"]:
        offset = 0
        while self.is_container and offset + _HEADER.size <= len(self.data):
            yield (child := _record_at(self.data, offset))
            offset += _HEADER.size + len(child.data)

    def find(self, kind: int) -> Iterator["Record"]:
        """At any depth."""
        for child in self.children():
            yield from [child] if child.kind == kind else child.find(kind)

    def number(self, offset: int = 0) -> int:
        return int.from_bytes(self.data[offset : offset + 4], "little")


def current_records(body: bytes) -> tuple[Record, dict[int, Record]]:
    """The document, and the records by the numbers with which it refers to them."""
    stream = memoryview(OleFileIO(BytesIO(body)).openstream("PowerPoint Document").read())
    records: dict[int, Record] = {}
    document = 0
    for record in Record(0, 0, stream, is_container=True).children():
        if record.kind == _EDIT:
            document = record.number(16)
        elif record.kind == _DIRECTORY:
            numbers = map(record.number, range(0, len(record.data), 4))
            for head in numbers:
                count, first = divmod(head, 1 << 20)
                for key, offset in zip(range(first, first + count), numbers, strict=False):
                    records[key] = _record_at(stream, offset)
    return records[document], records


def _record_at(data: memoryview, offset: int) -> Record:
    flags, kind, size = _HEADER.unpack_from(data, offset)
    start = offset + _HEADER.size
    return Record(kind, flags >> 4, data[start : start + size], flags & 0xF == _CONTAINER or kind == _TAG_DATA)
