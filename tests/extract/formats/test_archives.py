"""OpenDocument, EPUB and XPS, and what all files that are archives have in common."""

import struct

import pytest
from PIL import ImageFont

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract.formats.archive import MAX_EXPANDED_BYTES
from sitedex.extract.reader import read_document
from sitedex.file_types.formats import FORMATS
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from tests.support.files import (
    CORE_PROPERTIES,
    PROPERTIES,
    links_of,
    office_package,
    ole_file,
    pdf_file,
    properties_of,
    read,
    rejection,
    zipped,
)

DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in "office text table drawing style meta".split()
)
FONT = "00112233-4455-6677-8899-AABBCCDDEEFF.odttf"


def opendocument(body, kind="text", prologue="", members=()):
    content = (
        f'{prologue}<office:document {ODF} {DC} xmlns:xlink="http://www.w3.org/1999/xlink">{body}</office:document>'
    )
    return zipped({"content.xml": content, "mimetype": f"application/vnd.oasis.opendocument.{kind}", **dict(members)})


def epub(members=()):
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" {DC}><metadata><dc:title>Tide tables</dc:title>
        <dc:creator>Harbour office</dc:creator><dc:subject>tides</dc:subject><dc:subject>ferry</dc:subject>
        <dc:date>2024-03-05</dc:date></metadata><manifest>
        <item id="a" href="a%20b.xhtml" media-type="application/xhtml+xml"/>
        <item id="z" href="../z.xhtml" media-type="application/xhtml+xml"/>
        </manifest><spine><itemref idref="z"/><itemref idref="a"/></spine></package>"""
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="Book/book.opf"/></container>',
        "Book/book.opf": package,
        "Book/a b.xhtml": '<html><body><a href="z.xhtml">Ebb</a> <a href="https://example.org/">tide</a></body></html>',
        "z.xhtml": "<html><head><title/></head><body><h1>Flo<sup/>od</h1></body></html>",
    }
    return zipped(parts | dict(members))


def xps(page, namespace="http://schemas.microsoft.com/xps/2005/06", members=()):
    first = f'<FixedPage xmlns="{namespace}">{page}</FixedPage>'
    parts = {
        "All.fdseq": '<Sequence><DocumentReference Source="/Documents/1.fdoc"/></Sequence>',
        "Documents/1.fdoc": '<Document><PageContent Source="1.fpage"/></Document>',
        "Documents/1.fpage/[1].last.piece": first[20:],
        "Documents/1.fpage/[0].piece": first[:20],
        "docProps/core.xml": CORE_PROPERTIES,
    }
    return zipped(parts | dict(members))


def glyphs(text, x, y=10, more=""):
    font = f'FontRenderingEmSize="10" FontUri="/{FONT}"'
    return f'<Glyphs UnicodeString="{text}" OriginX="{x}" OriginY="{y}" {font} {more}/>'


def test_opendocument_text_with_all_its_parts():
    body = """<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes><text:h>Fares</text:h>
        <text:p>The<text:s/><text:a xlink:href="/ferry">fer<text:span>ry</text:span></text:a><text:note>
        <text:note-citation>1</text:note-citation><text:note-body><text:p>Below</text:p></text:note-body>
        </text:note> sails<drawing:frame><text:p>Boxed</text:p></drawing:frame></text:p><table:table><table:table-row>
        <table:table-cell><text:p>Adult</text:p></table:table-cell>
        <table:table-cell><text:p>Child</text:p></table:table-cell></table:table-row></table:table>"""
    members = {
        "styles.xml": f"""<office:styles {ODF}><style:master-page><style:header><text:p>Above</text:p></style:header>
            </style:master-page></office:styles>""",
        "meta.xml": f"""<office:meta {ODF} {DC}><dc:title>Tide tables</dc:title><dc:creator>An editor</dc:creator>
            <meta:initial-creator>Harbour office</meta:initial-creator><meta:keyword>tides</meta:keyword>
            <meta:keyword>ferry</meta:keyword><meta:creation-date>2024-03-05</meta:creation-date></office:meta>""",
    }
    document = read(opendocument(body, members=members))
    assert document.content.splitlines() == [
        "Fares",
        "The ferry [1] sails",
        "[1] Below",
        "Boxed",
        "Adult",
        "Child",
        "Above",
    ]
    assert (document.headings, properties_of(document)) == (["Fares"], PROPERTIES)
    assert links_of(document) == [("https://example.org/ferry", "ferry")]


@pytest.mark.parametrize(
    ("kind", "file_type"), [("text-template", "odt"), ("spreadsheet", "ods"), ("presentation", "odp")]
)
def test_opendocument_types(kind, file_type):
    cell = "<table:table-row><table:table-cell><text:p>Fares</text:p></table:table-cell></table:table-row>"
    body = f"<drawing:page><table:table>{cell}</table:table></drawing:page>"
    assert read(opendocument(body, kind)).file_type == file_type


def test_epub_in_reading_order():
    document = read(epub())
    assert (document.file_type, document.content, document.headings) == ("epub", "Flood\nEbb tide", ["Flood"])
    assert (properties_of(document), links_of(document)) == (PROPERTIES, [("https://example.org/", "tide")])


def test_epub_is_encrypted_only_if_a_chapter_is():
    def locking(name):
        return epub({"META-INF/encryption.xml": f'<encryption><CipherReference URI="{name}"/></encryption>'})

    assert read(locking("font.otf")).title == "Tide tables"
    assert rejection(locking("z.xhtml")).reason == Reason.ENCRYPTED


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (glyphs("fe", 0, more='Indices=",30;,50"') + glyphs("rry", 8), "ferry"),
        (glyphs("fi", 0, more='Indices="(2:1)7,40"') + glyphs("sh", 4), "fish"),
        (glyphs("to", 0, more='Indices=",30;,50"') + glyphs("sea", 11), "to sea"),
        (glyphs("to", 0) + glyphs("{}{sea}", 10, y=22), "to\n{sea}"),
        (glyphs("של", 50, more='BidiLevel="1"') + glyphs("ום", 40, more='BidiLevel="1"'), "שלום"),
        (glyphs("to", 0) + f'<Canvas RenderTransform="1,0,0,1,0,90">{glyphs("sea", 10)}</Canvas>', "to\nsea"),
    ],
)
def test_xps_runs_are_joined_by_position(runs, text):
    document = read(xps(runs))
    assert (document.file_type, document.content, properties_of(document)) == ("xps", text, PROPERTIES)


def test_xps_widths_come_from_the_obfuscated_font():
    font = ImageFont.load_default(1000)
    key = bytes(range(0xFF, -1, -0x11)) * 2
    obfuscated = bytes(a ^ b for a, b in zip(font.font_bytes, key, strict=False)) + font.font_bytes[32:]
    runs = (
        glyphs("mill", 0) + glyphs("ill", font.getlength("mill") / 100) + glyphs("ion", font.getlength("millill") / 100)
    )
    document = read(xps(runs, "http://schemas.openxps.org/oxps/v1.0", {FONT: obfuscated}))
    assert (document.file_type, document.content) == ("oxps", "millillion")
    assert FORMATS[document.content_type].file_type == "oxps"


def test_a_scanned_xps_file():
    assert "scanned" in rejection(xps("<Path><ImageBrush/></Path>")).detail


def test_a_locked_opendocument_file():
    manifest = {"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}
    assert rejection(opendocument("", members=manifest)).reason == Reason.ENCRYPTED


def test_an_archive_is_refused_by_its_declared_size():
    body = bytearray(office_package("word/document.xml", {"word/document.xml": "<a/>"}))
    struct.pack_into("<I", body, body.rindex(b"PK\x01\x02") + 24, MAX_EXPANDED_BYTES)
    assert rejection(bytes(body)).reason == Reason.TOO_LARGE


def test_entities_are_not_expanded(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("classified")
    for value in ['"classified"', f'SYSTEM "{secret.as_uri()}"']:
        doctype = f"<!DOCTYPE a [<!ENTITY e {value}>]>"
        assert "entities" in rejection(opendocument("<text:p>&e;</text:p>", prologue=doctype)).detail
        assert "entities" in rejection(opendocument("", members={"meta.xml": f"{doctype}<title>&e;</title>"})).detail


def test_damaged_files_cost_only_themselves():
    word = office_package("word/document.xml", {"word/document.xml": "<a/>"})
    bodies = [word[:-40], opendocument("<text:p>"), pdf_file([""])[:40], ole_file({"WordDocument": b"junk"})]
    bodies += [ole_file({"Workbook": b""})[:600], b"\xff\xd8\xff\xe0\0\x10JFIF\0"]
    with ParserPool(1, 60, 500_000_000) as pool:
        for body in bodies:
            with pytest.raises(Rejected) as raised:
                pool.call(read_document, Download("https://example.org/a", body), ExtractSettings())
            assert raised.value.reason == Reason.DAMAGED
        assert (
            pool.call(read_document, Download("https://example.org/a", epub()), ExtractSettings()).file_type == "epub"
        )
