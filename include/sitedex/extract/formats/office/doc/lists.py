"""Reads the rules by which a doc file numbers its paragraphs."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

from sitedex.extract.formats.office.doc.streams import LIST_USES, LISTS, Streams, number_at
from sitedex.extract.formats.office.numbering import Counter, Level, WordList, word_level

_LIST, _USE, _OVERRIDE = struct.Struct("<I22xBx"), struct.Struct("<I8xB3x"), struct.Struct("<IB3x")
_LEVEL = struct.Struct("<IBB18xBBBx")
_HAS_ONE_LEVEL, _IS_LEGAL, _LIMITS_RESTARTS, _HAS_START, _HAS_LEVEL = 0x01, 0x04, 0x08, 0x10, 0x20
_PLACEHOLDERS = {index: f"%{index + 1}" for index in range(9)}


def lists_of(streams: Streams) -> dict[int, WordList]:
    """By the numbers with which paragraphs name them. A damaged table costs only the lists from there on."""
    lists: dict[int, WordList] = {}
    with suppress(struct.error):
        lists.update(enumerate(_uses(streams), 1))
    return lists


def _uses(streams: Streams) -> Iterator[WordList]:
    """The uses of one definition count on together. Each may change some of its levels."""
    file = BytesIO(streams.tables[number_at(streams.main, LISTS, 4) :])  # The levels lie past the table's stated end.
    heads = [_read(file, _LIST) for _ in range(number_at(streams.table(LISTS)[:2] and file.read(2), 0))]
    definitions = {
        key: (Counter(), {depth: _level(file) for depth in range(1, 2 if flags & _HAS_ONE_LEVEL else 10)})
        for key, flags in heads
    }
    file = BytesIO(streams.table(LIST_USES))
    for key, count in [_read(file, _USE) for _ in range(number_at(file.read(4), 0, 4))]:
        counter, levels = definitions.get(key, (Counter(), {}))
        use = WordList(counter, dict(levels), {})
        file.read(4)  # The position of its first paragraph.
        for _ in range(count):
            start, flags = _read(file, _OVERRIDE)
            depth = (flags & 0xF) + 1
            if flags & _HAS_LEVEL:
                use.levels[depth] = _level(file)
                start = use.levels[depth].start
            if flags & _HAS_START:
                use.restarts[depth] = start
        yield use


def _level(file: BytesIO) -> Level:
    start, series, flags, character_bytes, paragraph_bytes, limit = _read(file, _LEVEL)
    file.read(character_bytes + paragraph_bytes)
    pattern = file.read(2 * number_at(file.read(2), 0)).decode("utf-16-le", "replace").translate(_PLACEHOLDERS)
    level = word_level(pattern, series, start, is_legal=bool(flags & _IS_LEGAL))
    return level._replace(restarts_after=limit) if flags & _LIMITS_RESTARTS else level


def _read(file: BytesIO, layout: struct.Struct) -> tuple[int, ...]:
    return layout.unpack(file.read(layout.size))
