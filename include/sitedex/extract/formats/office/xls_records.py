"""What xlrd leaves unread in an xls file: the texts of charts, and where a sheet is if its stated offset is wrong.

The workbook is a stream of records, as [MS-XLS] tells. Its first part lists the sheets, and each later part is one.
"""

import struct
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from sitedex.reasons import Reason, Rejected

_HEADER = struct.Struct("<HH")  # A record's type and size.
_SHEET_ENTRY = struct.Struct("<IBB")  # The sheet's offset in the stream, its state and its kind.
_BOF, _EOF, _BOUND_SHEET, _FILE_PASS, _SERIES_TEXT = 0x0809, 0x000A, 0x0085, 0x002F, 0x100D
_HIDDEN_BITS = 0b11
_WORKSHEET = 0


class Part(NamedTuple):
    number: int | None  # Among the worksheets. None for a chart on a sheet of its own.
    chart_texts: list[str]


class Records:
    def __init__(self, stream: bytes) -> None:
        self._entries: list[int] = []  # The offset of each entry in the list of sheets.
        self._chart_texts: dict[int, list[str]] = {}  # By the offset of each part.
        self._read(stream)
        mended = bytearray(stream)
        for entry, start in zip(self._entries, list(self._chart_texts)[1:], strict=False):
            if _SHEET_ENTRY.unpack_from(stream, entry)[0] not in self._chart_texts or not any(
                stream[entry : entry + 4]
            ):
                struct.pack_into("<I", mended, entry, start)
        self.stream = bytes(mended)

    def shown_parts(self) -> Iterator[Part]:
        indexes = count()
        for entry in self._entries:
            start, state, kind = _SHEET_ENTRY.unpack_from(self.stream, entry)
            index = next(indexes) if kind == _WORKSHEET else None
            if not state & _HIDDEN_BITS:
                yield Part(index, self._chart_texts.get(start, []))

    def _read(self, stream: bytes) -> None:
        """A chart's BOF and EOF lie inside those of its sheet."""
        offset = depth = 0
        texts: list[str] = []
        while (start := offset + _HEADER.size) <= len(stream):
            kind, size = _HEADER.unpack_from(stream, offset)
            if kind == _BOF and not depth:
                texts = self._chart_texts[offset] = []
            elif kind == _FILE_PASS and depth:
                raise Rejected(Reason.ENCRYPTED)
            elif kind == _BOUND_SHEET and depth:
                self._entries.append(start)
            elif kind == _SERIES_TEXT and depth:
                texts.append(_series_text(stream[start : start + size]))
            depth = max(0, depth + (kind == _BOF) - (kind == _EOF))
            offset = start + size


def _series_text(data: bytes) -> str:
    """Since Excel 97, a byte after the length tells whether each character has two bytes."""
    if len(data) < 4 or data[3] > 1:
        return data[3:].decode("cp1252", "replace")
    return data[4:].decode("utf-16-le" if data[3] else "latin-1", "replace")
