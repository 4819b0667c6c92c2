"""Blanks the hidden sheets of an xls file. office-oxide would read them, and mix their charts with the others.

The workbook is a stream of records, as [MS-XLS] tells. Its first part lists the sheets, and each later part is one.
"""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from olefile import OleFileIO

_HEADER = struct.Struct("<HH")  # A record's type and size.
_SHEET_ENTRY = struct.Struct("<IB")  # The sheet's offset in the stream, and its state.
_BOF, _EOF, _BOUND_SHEET = 0x0809, 0x000A, 0x0085
_HIDDEN_BITS = 0b11
_UNKNOWN_TYPE = b"\xff\xff"
_CODE_MODULE = b"\x06\x00"  # A kind of part that keeps a sheet's place in the order, but has no text.


class _Record(NamedTuple):
    offset: int
    type: int
    data: bytes


def without_hidden_sheets(body: bytes) -> bytes:
    file = BytesIO(body)
    container = OleFileIO(file)
    name = "Workbook" if container.exists("Workbook") else "Book"
    stream = container.openstream(name).read()
    blanked = bytearray(stream)
    for opening, *contents in _hidden_parts(stream):
        kind = opening.offset + _HEADER.size + 2
        blanked[kind : kind + 2] = _CODE_MODULE
        for record in contents:
            blanked[record.offset : record.offset + 2] = _UNKNOWN_TYPE
    if blanked == stream:
        return body
    container.write_stream(name, bytes(blanked))
    return file.getvalue()


def _hidden_parts(stream: bytes) -> Iterator[list[_Record]]:
    parts = _parts(stream)
    entries = [_SHEET_ENTRY.unpack_from(record.data) for record in next(parts, []) if _is_sheet_entry(record)]
    in_order = [bool(state & _HIDDEN_BITS) for _, state in entries]
    if not any(in_order):
        return
    by_offset = {offset: bool(state & _HIDDEN_BITS) for offset, state in entries}
    for number, part in enumerate(parts):
        # Some programs write wrong offsets. The library then goes by the order too.
        if by_offset.get(part[0].offset, number < len(in_order) and in_order[number]):
            yield part


def _is_sheet_entry(record: _Record) -> bool:
    return record.type == _BOUND_SHEET and len(record.data) >= _SHEET_ENTRY.size


def _parts(stream: bytes) -> Iterator[list[_Record]]:
    """Each from its BOF up to its EOF, without that. A chart's BOF and EOF lie inside those of its sheet."""
    part: list[_Record] = []
    depth = 0
    for record in _records(stream):
        depth = max(0, depth + (record.type == _BOF) - (record.type == _EOF))
        if depth:
            part.append(record)
        elif part:
            yield part
            part = []
    if part:
        yield part


def _records(stream: bytes) -> Iterator[_Record]:
    offset = 0
    while (start := offset + _HEADER.size) <= len(stream):
        kind, size = _HEADER.unpack_from(stream, offset)
        yield _Record(offset, kind, stream[start : start + size])
        offset = start + size
