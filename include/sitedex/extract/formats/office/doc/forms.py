"""What the check boxes and drop-down lists of a doc file show. Their fields have no text."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from sitedex.extract.formats.office.doc.streams import Streams, number_at
from sitedex.extract.formats.office.doc.text import Text

_FIELD = re.compile("\x13 *FORM(CHECKBOX|DROPDOWN) *(\x01) *\x14?\x15")
_DATA_OFFSET = b"\x03\x6a"
_HEADER = 72  # That of a picture, and a version.
_DEFAULT = 25  # The result of a field that has not been changed.
_OTHER_TEXTS = 5  # A format, two hints and two macros.


def answers_of(streams: Streams, text: Text) -> Iterator[tuple[int, str]]:
    """Each with the position of its field."""
    for field in _FIELD.finditer(text.characters):
        offset = text.character_properties(field.start(2)).get(_DATA_OFFSET)
        if offset and text.is_shown(field.start()):
            start = number_at(offset, 0, 4)
            file = BytesIO(streams.data[start + _HEADER : start + number_at(streams.data, start, 4)])
            result = number_at(file.read(6), 0) >> 2 & 0x1F
            _text(file, 2)  # Its name.
            if default := file.read(2):
                result = number_at(default, 0) if result == _DEFAULT else result
                if answer := _choice(file, result) if field[1] == "DROPDOWN" else "☒" if result else "☐":
                    yield field.start(), answer


def _choice(file: BytesIO, index: int) -> str:
    for _ in range(_OTHER_TEXTS):
        _text(file, 2)
    choices = (_text(file, 0) for _ in range(number_at(file.read(6), 2)))
    return "".join(filter(str.isprintable, next(islice(choices, index, None), "")))


def _text(file: BytesIO, padding: int) -> str:
    size = 2 * number_at(file.read(2), 0)
    return file.read(size + padding)[:size].decode("utf-16-le", "replace")
