import struct

import pytest

from sitedex.reasons import Reason
from tests.support.files import (
    PROPERTIES,
    RELATIONSHIP,
    links_of,
    office_package,
    ole_file,
    properties_of,
    read,
    rejection,
    relationships,
    trails_of,
)

SCHEMAS = "http://schemas.openxmlformats.org"
WORD = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONSHIP}" xmlns:v="urn:schemas-microsoft-com:vml"'
)
SHEET = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{RELATIONSHIP}"'


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def summary(title, code_page):
    values = struct.pack("<IH2x", 2, code_page) + struct.pack("<II", 30, len(title) + 1) + title + b"\0"
    header = struct.pack("<HH20xI16xI", 0xFFFE, 0, 1, 48)
    return {"\x05SummaryInformation": header + struct.pack("<6I", 24 + len(values), 2, 1, 24, 2, 32) + values}


def workbook_stream(*, locked=False):
    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def opening(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    head = opening(5) + (record(0x2F, bytes(6)) if locked else b"")
    head += record(0x85, struct.pack("<I2xBx", len(head) + 21, 5) + b"Fares") + record(10)
    return {"Workbook": head + opening(16) + record(0x204, struct.pack("<6xHx", 5) + b"Adult") + record(10)}


def test_word_with_all_its_parts():
    body = f"""<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:r><w:t>Fares</w:t></w:r></w:p>
        <w:p><w:hyperlink r:id="hyperlink"><w:r><w:t>Fer</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>ry</w:t></w:r>
        </w:hyperlink><w:r><w:footnoteReference w:id="2"/></w:r></w:p>
        <w:tbl><w:tr><w:tc>{paragraph("Adult")}</w:tc><w:tc>{paragraph("Child")}</w:tc></w:tr></w:tbl>
        <w:p><w:r><w:pict><v:shape><v:textbox><w:txbxContent>{paragraph("Boxed")}</w:txbxContent></v:textbox></v:shape>
        </w:pict></w:r></w:p><w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>"""
    targets = relationships(header="header1.xml", footnotes="footnotes.xml", hyperlink="https://example.org/ferry")
    members = {
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": targets,
        "word/header1.xml": f"<w:hdr {WORD}>{paragraph('Above')}</w:hdr>",
        "word/footnotes.xml": f"""<w:footnotes {WORD}><w:footnote w:id="2">{paragraph("Below")}</w:footnote>
            </w:footnotes>""",
    }
    document = read(office_package("word/document.xml", members))
    assert document.content.splitlines() == ["Fares", "Ferry [1]", "[1] Below", "Adult", "Child", "Boxed", "Above"]
    assert trails_of(document) == [["Fares"], []]
    assert (document.file_type, document.headings, properties_of(document)) == ("docx", ["Fares"], PROPERTIES)
    assert links_of(document) == [("https://example.org/ferry", "Ferry")]


def test_a_workbook_with_a_text_box():
    cells = '<c r="A1" t="inlineStr"><is><t>Adult</t></is></c><c r="B1"><v>4.5</v></c>'
    box = "<a:p><a:r><a:t>No</a:t></a:r><a:r><a:t> dogs</a:t></a:r></a:p><a:p><a:r><a:t>aboard</a:t></a:r></a:p>"
    members = {
        "xl/workbook.xml": f"""<workbook {SHEET}><sheets><sheet name="Fares" sheetId="1" r:id="worksheet"/></sheets>
            </workbook>""",
        "xl/_rels/workbook.xml.rels": relationships(worksheet="worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"""<worksheet {SHEET}><sheetData><row r="1">{cells}</row></sheetData>
            <drawing r:id="drawing"/></worksheet>""",
        "xl/worksheets/_rels/sheet1.xml.rels": relationships(drawing="../drawings/drawing1.xml"),
        "xl/drawings/drawing1.xml": f"""<x:wsDr xmlns:x="{SCHEMAS}/drawingml/2006/spreadsheetDrawing"
            xmlns:a="{SCHEMAS}/drawingml/2006/main"><x:twoCellAnchor><x:sp><x:txBody>{box}</x:txBody></x:sp>
            </x:twoCellAnchor></x:wsDr>""",
    }
    document = read(office_package("xl/workbook.xml", members))
    assert (document.file_type, document.content) == ("xlsx", "Fares\nAdult\t4.5\nNo dogs\naboard")


@pytest.mark.parametrize(
    ("title", "encoding", "code_page"),
    [("Marées", "cp1252", 1252), ("Marées", "mac_roman", 10000), ("Приливы", "utf-8", 65001), ("潮汐表", "cp932", 932)],
)
def test_a_binary_workbook_with_a_title_in_its_code_page(title, encoding, code_page):
    document = read(ole_file(workbook_stream() | summary(title.encode(encoding), code_page)))
    assert (document.file_type, document.title, document.content) == ("xls", title, "Fares\nAdult")


def test_a_binary_word_file_without_properties():
    text = b"The ferry leaves at noon.\r"
    header = struct.pack("<HH20xII20xI", 0xA5DC, 101, 1024, 1024 + len(text), len(text))
    document = read(ole_file({"WordDocument": header.ljust(1024, b"\0") + text}), "Notice.doc")
    assert (document.file_type, document.title, document.content) == ("doc", "Notice.doc", "The ferry leaves at noon.")


@pytest.mark.parametrize(
    ("streams", "reason"),
    [
        ({"EncryptionInfo": b"", "EncryptedPackage": b""}, Reason.ENCRYPTED),
        (workbook_stream(locked=True), Reason.ENCRYPTED),
        ({"VisioDocument": b""}, Reason.UNSUPPORTED_TYPE),
    ],
)
def test_unreadable_binary_files(streams, reason):
    assert rejection(ole_file(streams)).reason == reason
