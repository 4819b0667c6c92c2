"""Numbers, forms, symbols and styles, in a doc file that is written as [MS-DOC] tells."""

import struct
from io import BytesIO
from itertools import accumulate
from random import Random

import pytest
from olefile import OleFileIO

from sitedex.extract.formats.office.doc.container import container_of
from sitedex.extract.formats.office.doc.mends import mended
from tests.support.files import markdown_of, ole_file, read

TEXT_AT, PAGE = 1024, 4
HEADING, SUBHEADING, TITLE, PLAIN = b"\2\0", b"\3\0", b"\4\0", b"\0\0"
DELETED = b"\x00\x08\1"
CELL = b"\x16\x24\1"
ROW = CELL + b"\x17\x24\1\x08\xd6" + struct.pack("<HB3H", 8, 2, 0, 900, 1800)


def in_list(key, depth=0):
    return struct.pack("<HHHB", 0x460B, key, 0x260A, depth)


def level(series, pattern):
    return struct.pack("<IB23xH", 1, series, len(pattern)) + pattern.encode("utf-16-le")


def style(built_in, kind, properties, parent=0xFFF):
    return (
        struct.pack("<HH8xH", built_in, kind | parent << 4, len(properties)) + properties + bytes(len(properties) % 2)
    )


def page(runs, entry_size, with_length):
    places = list(accumulate((len(text) for text, _ in runs), initial=TEXT_AT))
    lists = {each: with_length(each).ljust(32, b"\0") for _, each in runs}
    entries = [bytes([128 + 16 * list(lists).index(each)]).ljust(entry_size, b"\0") for _, each in runs]
    head = struct.pack(f"<{len(places)}I", *places) + b"".join(entries)
    return (head.ljust(256, b"\0") + b"".join(lists.values())).ljust(511, b"\0") + bytes([len(runs)])


def doc(*runs, paragraphs=None, data=b""):
    """A run or a paragraph is its text and the bytes of its properties. Font 1 is Symbol, and style 1 raises.

    List 1 numbers the headings. List 2 has digits, and list 3 restarts it at 7.
    """
    text = "".join(text for text, _ in runs).encode("cp1252")
    names = [bytes(39) + f"{name}\0".encode("utf-16-le") for name in ("Arial", "Symbol")]
    styles = [struct.pack("<HH", 5, 8), b"", style(99, 2, b"\x48\x2a\1"), style(1, 1, HEADING + in_list(1))]
    styles += [style(0xFFE, 1, SUBHEADING + b"\x0a\x26\1\x40\x26\1", parent=2), style(62, 1, TITLE)]
    levels = level(1, "Article \0") + level(22, "\0.\1") + level(23, "o") * 7 + level(0, "\0.")
    uses = struct.pack("<I" + "I8xB3x" * 3 + "12xIB3x", 3, 5, 0, 6, 0, 6, 1, 7, 0x10)
    parts = {
        162: b"".join(struct.pack("<H", len(style)) + style for style in styles),
        250: struct.pack("<3I", TEXT_AT, TEXT_AT + len(text), PAGE),
        258: struct.pack("<3I", TEXT_AT, TEXT_AT + len(text), PAGE + 1),
        274: struct.pack("<I", len(names)) + b"".join(bytes([len(name)]) + name for name in names),
        418: struct.pack("<B3I2xI2x", 2, 16, 0, len(text), 2 * TEXT_AT | 1 << 30),
        738: struct.pack("<HI22xBxI22xBx", 2, 5, 0, 6, 1) + levels,
        746: uses,
    }
    header = bytearray(struct.pack("<HH6xH20xH28xH12xI72xH", 0xA5EC, 0xC1, 0x200, 14, 22, len(text), 93))
    header += bytes(TEXT_AT - len(header))
    for (field, part), start in zip(parts.items(), accumulate(map(len, parts.values()), initial=2), strict=False):
        struct.pack_into("<II", header, field, start, len(part))
    stream = (bytes(header) + text).ljust(PAGE * 512, b"\0") + page(runs, 1, lambda each: bytes([len(each)]) + each)
    stream += page(paragraphs or [(text, PLAIN)], 13, lambda each: bytes([len(each) // 2 + 1]) + each)
    return ole_file({"WordDocument": stream, "1Table": bytes(2) + b"".join(parts.values()), "Data": data})


def text_of(*paragraphs):
    """What begins with "Old" is deleted, without its end."""
    runs = [run for text, _ in paragraphs for run in [(text[:-1], DELETED * text.startswith("Old")), (text[-1], b"")]]
    return read(doc(*(run for run in runs if run[0]), paragraphs=paragraphs))


def test_headings_have_their_numbers_and_deleted_ones_do_not_count():
    headings = [("Fares\r", HEADING), ("Cars\r", SUBHEADING), ("Old\r", SUBHEADING), ("Cars\r", SUBHEADING)]
    document = text_of(("Rules\r", TITLE), *headings, ("NO DOGS\r", PLAIN), ("Wet\r", PLAIN + in_list(1, 2)))
    assert document.title == "Rules"
    assert markdown_of(document)[1:] == ["# Article I Fares", "## I.01 Cars", "## I.02 Cars", "NO DOGS", "- Wet"]


def test_a_list_counts_through_cells_and_restarts():
    item, cell, row = PLAIN + in_list(2), PLAIN + CELL, ("\7", PLAIN + ROW)
    table = [("No\7", cell), ("Step\7", cell), row, ("\7", item + CELL), ("Board\7", cell), row]
    document = text_of(("Pay\r", item), *table, ("Sit\r", item), ("Land\r", PLAIN + in_list(3)), ("Go\r", item))
    assert markdown_of(document) == [
        *("1. Pay", "| No | Step |", "| --- | --- |", "| 2. | Board |", "3. Sit", "7. Land", "8. Go")
    ]


def test_a_table_in_a_cell_does_not_end_the_row():
    cell, row = PLAIN + CELL, ("\7", PLAIN + ROW)
    inner = [("Small\r", cell), ("\r", PLAIN + ROW.replace(b"\x17\x24", b"\x4c\x24"))]
    document = text_of(("Kind\7", cell), ("Fare\7", cell), row, *inner, ("dogs\7", cell), ("2\7", cell), row)
    assert markdown_of(document)[2:] == ["| Small dogs | 2 |"]


@pytest.mark.parametrize(
    ("kind", "result", "default", "shown"),
    [("CHECKBOX", 25, 1, "☒"), ("CHECKBOX", 0, 1, "☐"), ("CHECKBOX", 1, 0, "☒"), ("DROPDOWN", 1, 0, "B")],
)
def test_the_answers_of_a_form(kind, result, default, shown):
    field = struct.pack("<68xH4xH2s2xH20x2xH2x", result << 2, 1, b"n", default, 2) + b"\1\0A\0\1\0B\0"
    runs = [(f"Class \x13 FORM{kind} ", b""), ("\1", b"\x03\x6a\2\0\0\0"), ("\x15 only.\r", b"")]
    data = bytes(2) + struct.pack("<I", len(field) + 4) + field
    assert read(doc(*runs, data=data)).content == f"Class {shown} only."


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
        before, after = (OleFileIO(BytesIO(each)).openstream("WordDocument").read() for each in (body, mended(body)))
        end = PAGE * 512 + 257 + len(listing)
        assert after[end : len(before)] == before[end:]


@pytest.mark.parametrize("size", [0, 4096, 5_000_000])
def test_a_written_container_holds_its_streams(size):
    streams = {"Data": Random(1).randbytes(size), "1Table": b"table"}
    file = OleFileIO(BytesIO(container_of(streams)))
    assert all(file.openstream(name).read().startswith(stream) for name, stream in streams.items())
