"""Symbols, hidden text and styles, in a doc file that is written as [MS-DOC] tells."""

import struct
from itertools import accumulate
from random import Random

import pytest

from sitedex.extract.formats.office.doc_mends import mended
from tests.support.files import ole_file, read

TEXT_AT, PAGE = 1024, 4


def doc(*runs):
    """Each run is its text and the bytes of its properties. The fonts are Arial and Symbol, and style 1 raises."""
    text = "".join(text for text, _ in runs).encode("cp1252")
    places = list(accumulate((len(text) for text, _ in runs), initial=TEXT_AT))
    page = struct.pack(f"<{len(places)}I", *places) + bytes(range(64, 64 + 16 * len(runs), 16))
    page = page.ljust(128, b"\0") + b"".join((bytes([len(each)]) + each).ljust(32, b"\0") for _, each in runs)
    names = [bytes(39) + f"{name}\0".encode("utf-16-le") for name in ("Arial", "Symbol")]
    styles = [struct.pack("<HH", 2, 8), b"", struct.pack("<2xH4xH4xH3sx", 2, 1, 3, b"\x48\x2a\1")]
    parts = {
        162: b"".join(struct.pack("<H", len(style)) + style for style in styles),
        250: struct.pack("<3I", places[0], places[-1], PAGE),
        258: struct.pack("<3I", places[0], places[-1], PAGE + 1),
        274: struct.pack("<I", len(names)) + b"".join(bytes([len(name)]) + name for name in names),
        418: struct.pack("<B3I2xI2x", 2, 16, 0, len(text), 2 * TEXT_AT | 1 << 30),
    }
    header = bytearray(struct.pack("<HH6xH20xH28xH12xI72xH", 0xA5EC, 0xC1, 0x200, 14, 22, len(text), 93))
    header += bytes(TEXT_AT - len(header))
    for (field, part), start in zip(parts.items(), accumulate(map(len, parts.values()), initial=2), strict=False):
        struct.pack_into("<II", header, field, start, len(part))
    stream = (bytes(header) + text).ljust(PAGE * 512, b"\0") + page.ljust(511, b"\0") + bytes([len(runs)])
    stream += struct.pack("<IIB120xB", places[0], places[-1], 64, 1).ljust(511, b"\0") + b"\1"  # One plain paragraph.
    return ole_file({"WordDocument": stream, "1Table": bytes(2) + b"".join(parts.values())})


@pytest.mark.parametrize(
    "symbol",
    [("m", b"\x4f\x4a\1\0\x43\x4a\x18\0"), ("(", b"\x55\x08\1\x09\x6a\1\0\x6d\xf0")],
    ids=["typed", "picked"],
)
def test_a_symbol(symbol):
    assert read(doc(("5 ", b""), symbol, ("g (2 m)\r", b"\x4f\x4a\0\0"))).content == "5 μg (2 m)"


def test_hidden_text_and_a_style_of_characters():
    runs = [("10", b""), ("6", b"\x30\x4a\1\0"), (" secret", b"\x3c\x08\x81"), (" cells.\r", b"")]
    assert read(doc(*runs)).content == "10⁶ cells."


def test_no_list_of_properties_spills_over_the_next():
    random = Random(1)
    pieces = [b"\x30\x4a\1\0", b"\x4f\x4a\1\0", b"\x09\x6a\1\0", b"\x3c\x08", b"\x81", b"\x0d\xc6", b"\0"]
    for _ in range(200):
        listing = b"".join(random.choices(pieces, k=4))
        body = doc(("a\r", listing))
        end = body.rindex(bytes([len(listing)]) + listing.ljust(31, b"\0")) + 1 + len(listing)
        assert mended(body)[end:] == body[end:]
