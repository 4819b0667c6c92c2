"""Lists and tables, in a ppt file that is written as [MS-PPT] tells."""

import struct
from random import Random

from sitedex.extract.formats.office.ppt.records import Record
from sitedex.extract.formats.office.ppt.texts import lines_of
from tests.support.files import markdown_of, ole_file, read

TITLE, BODY, OTHER = 0, 1, 4


def atom(kind, data=b"", flags=0):
    return struct.pack("<HHI", flags, kind, len(data)) + data


def container(kind, *children):
    return atom(kind, b"".join(children), 0xF)


def text(kind, *paragraphs):
    """Each paragraph is its text, its level and whether it has a bullet. It has an entry of its own for its number."""
    words = "\r".join(each for each, _, _ in paragraphs)
    styles = [struct.pack("<IHIH", len(each) + 1, level, 1, bullet) for each, level, bullet in paragraphs]
    styles += [struct.pack("<IIH", len(each[0]) + 1, 0x3C00, at % 16 << 10) for at, each in enumerate(paragraphs)]
    return (
        atom(0x0F9F, struct.pack("<I", kind)) + atom(0x0FA0, words.encode("utf-16-le")) + atom(0x0FA1, b"".join(styles))
    )


def numbering(*schemes):
    entries = (bytes(12) if each is None else struct.pack("<I3H8x", 3 << 24, 1, *each) for each in schemes)
    return container(0xF011, container(0x1388, container(0x138A, atom(0x138B, atom(0x0FAC, b"".join(entries))))))


def shape(content, *more):
    return container(0xF004, *more, container(0xF00D, content))


def slide_of(*shapes, outline=b""):
    """An earlier save has left another slide in the file."""
    document = container(0x03E8, container(0x0FF0, atom(0x03F3, struct.pack("<5I", 2, 0, 0, 256, 0)), outline))
    title = shape(text(TITLE, ("Fares", 0, 0)))
    old, new = (
        container(0x03EE, container(0x040C, container(0xF002, container(0xF003, title, *each))))
        for each in ([], shapes)
    )
    stream = document + old + new
    directory = atom(0x1772, struct.pack("<3I", 2 << 20 | 1, 0, len(document + old)))
    edit = atom(0x0FF5, struct.pack("<7I", 256, 0, 0, len(stream), 1, 2, 0))
    user = atom(0x0FF6, struct.pack("<3I12x", 20, 0xE391C05F, len(stream + directory)))
    return markdown_of(read(ole_file({"PowerPoint Document": stream + directory + edit, "Current User": user})))[1:]


def test_bullets_and_numbers():
    lines = [("Steps", 0, 0), ("Pay", 0, 1), ("Cash", 1, 1), ("Card", 1, 1), ("Board", 0, 1), ("Slowly", 1, 1)]
    numbers = numbering(None, (3, 4), (8, 1), (8, 1), (3, 4), None)
    assert slide_of(shape(text(OTHER, *lines), numbers)) == [
        *("Steps", "4. Pay", "   - (a) Cash", "   - (b) Card", "5. Board", "   - Slowly")
    ]


def test_the_seventeenth_paragraph_has_its_own_number():
    lines = slide_of(shape(text(OTHER, *[("Pay", 0, 1)] * 17), numbering(*[(3, 1)] * 16, (7, 2))))
    assert lines[-2:] == ["16. Pay", "- II. Pay"]


def test_only_what_the_file_lowers_is_an_index():
    """Past 15, LibreOffice lets the index of a paragraph's number spill into the mask's next bit."""

    def digit(mask, shift):
        styles = struct.pack("<IHI", 2, 0, 0) + struct.pack("<IIHHh", 2, mask | 1 << 17 | 1 << 19, 24, 65000, shift)
        return shape(atom(0x0F9F, struct.pack("<I", OTHER)) + atom(0x0FA8, b"2") + atom(0x0FA1, styles))

    assert slide_of(digit(0x4000, 0), digit(0x400, -25)) == ["2", "₂"]


def test_a_body_in_the_outline_inherits_bullets():
    outline = atom(0x0F9F, struct.pack("<I", BODY)) + atom(0x0FA8, b"Pay\rBoard")
    assert slide_of(shape(atom(0x0F9E, bytes(4))), outline=outline) == ["- Pay", "- Board"]


def test_a_table_with_borders_and_with_empty_and_merged_cells():
    def cell(words, left, top, width=1, height=1):
        box = struct.pack("<4i", *(900 * each for each in (left, top, left + width, top + height)))
        return shape(text(OTHER, (words, 0, 0)), atom(0xF00F, box))

    head = container(0xF004, atom(0xF122, struct.pack("<HI", 0x039F, 1), 0x13))
    cells = [cell("Route", 0, 0), cell("Adult", 1, 0), cell("Child", 2, 0), cell("North", 0, 1, height=2)]
    cells += [cell("", 1, 1), cell("2", 2, 1), cell("2", 1, 2, width=2), cell("", 0, 1, 3, 0), cell("", 3, 0, 0, 3)]
    assert slide_of(container(0xF003, head, *reversed(cells)), shape(text(OTHER, ("In pounds.", 0, 0)))) == [
        *("| Route | Adult | Child |", "| --- | --- | --- |", "| North |  | 2 |", "| North | 2 |  |", "In pounds.")
    ]


def test_damaged_styles_lose_no_text():
    random = Random(1)
    for _ in range(300):
        styles, numbers = (bytes(random.choices([0, 0, 1, 3, 255], k=random.randrange(60))) for _ in range(2))
        parts = [(0x0F9F, bytes(4)), (0x0FA8, b"Pay\rBoard"), (0x0FA1, styles), (0x0FAC, numbers)]
        *records, last = [Record(kind, 0, memoryview(data), is_container=False) for kind, data in parts]
        assert [words for words, *_ in lines_of(records, last)] == ["Pay", "Board"]
