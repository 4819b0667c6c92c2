"""Reads the bullets and numbers of one text in a ppt file."""

from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate

from sitedex.extract.formats.office.flow import INDENT
from sitedex.extract.formats.office.ppt.records import Record
from sitedex.extract.formats.office.slide_numbers import SCHEMES, Numbering, SlideNumbers

_WIDE_TEXT, _STYLES, _NARROW_TEXT = 0x0FA0, 0x0FA1, 0x0FA8
_BODIES = (1, 7, 8)  # The types of text that usually inherit bullets.
# The fields that may follow a mask, in their order: the bits that announce each, and its size.
_BULLET, _TABS, _STYLE, _IS_NUMBERED, _SCHEME, _SHIFT = 0xF, 1 << 20, 0xFFFF, 1 << 25, 1 << 24, 1 << 19
_PARAGRAPH = {_BULLET: 2, 0x80: 2, 0x10: 2, 0x40: 2, 0x20: 4}
_PARAGRAPH |= dict.fromkeys([0x800, 0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000, _TABS, 1 << 16, 7 << 17, 1 << 21], 2)
_CHARACTER = {_STYLE: 2, 1 << 16: 2, 1 << 21: 2, 1 << 22: 2, 1 << 23: 2, 1 << 17: 2, 1 << 18: 4, _SHIFT: 2}
_NUMBERING = ({1 << 23: 2, _IS_NUMBERED: 2, _SCHEME: 4}, {1 << 20: 4}, {0x1: 2, 0x2: 2, 0x4: 2, 0x40: 2, 0x20: 4})
_HAS_BULLET = 0x1
_ARABIC_FROM_ONE = 0x10003
_MAX_DEPTH = 9


Line = tuple[str, str, bool]  # The text of a paragraph, its label, and whether any of it is raised or lowered.


def lines_of(records: list[Record], numbering: Record | None) -> Iterator[Line]:
    """The first record tells the text's type."""
    parts = {each.kind: bytes(each.data) for each in records}
    text = parts.get(_NARROW_TEXT, b"").decode("latin-1") + parts.get(_WIDE_TEXT, b"").decode("utf-16-le", "replace")
    file, length = BytesIO(parts.get(_STYLES, b"")), _length(text)
    paragraphs, characters = _runs(file, length, 2, _PARAGRAPH), _runs(file, length, 0, _CHARACTER)
    # A run of characters tells the index of its entry among the schemes, but only in four bits.
    bits = (fields.get(_STYLE, 0) >> 10 for _, _, fields in characters)
    indexes = list(accumulate(bits, lambda index, each: index + (each - index) % 16, initial=0))[1:]
    schemes, numbers, start = dict(enumerate(_schemes(numbering))), SlideNumbers(), 0
    for line in text.split("\r"):
        level, mask, fields = paragraphs[start]
        has_bullet = fields[_BULLET] & _HAS_BULLET if mask & _HAS_BULLET else records[0].number() in _BODIES
        if line.strip():
            number = numbers.next_label(level, schemes.get(indexes[start]) if has_bullet else None)
            is_shifted = any(each.get(_SHIFT) for _, _, each in characters[start : start + _length(line)])
            yield line.strip(), INDENT * min(level + 1, _MAX_DEPTH) + number if has_bullet else "", is_shifted
        start += _length(line)


def _length(text: str) -> int:
    """In units of UTF-16, with the end of its paragraph."""
    return len(text.encode("utf-16-le")) // 2 + 1


def _runs(file: BytesIO, length: int, level_size: int, sizes: dict[int, int]) -> list[tuple[int, int, dict[int, int]]]:
    """The level, the mask and the fields at each position."""
    runs: list[tuple[int, int, dict[int, int]]] = []
    while missing := length - len(runs):
        count = _number(file, 4) or missing
        runs += [(_number(file, level_size), *_fields(file, sizes))] * min(count, missing)
    return runs


def _schemes(numbering: Record | None) -> Iterator[Numbering | None]:
    """PowerPoint 2000 added numbers, in a record of their own."""
    file = BytesIO(numbering.data if numbering else b"")
    while numbering and file.tell() < len(numbering.data):
        (_, fields), *_ = [_fields(file, sizes) for sizes in _NUMBERING]
        start, scheme = divmod(fields.get(_SCHEME, _ARABIC_FROM_ONE), 1 << 16)
        yield (
            (SCHEMES[scheme] if scheme < len(SCHEMES) else "arabicPeriod", start) if fields.get(_IS_NUMBERED) else None
        )


def _fields(file: BytesIO, sizes: dict[int, int]) -> tuple[int, dict[int, int]]:
    mask, fields = _number(file, 4), {}
    for bits, size in sizes.items():
        if mask & bits:
            fields[bits] = _number(file, size)
            if sizes is _PARAGRAPH and bits == _TABS:
                file.read(4 * fields[bits])
    return mask, fields


def _number(file: BytesIO, size: int) -> int:
    return int.from_bytes(file.read(size), "little")
