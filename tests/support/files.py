"""Writes small files in the formats that sitedex reads, and reads them as the extract stage would."""

import struct
import zipfile
from io import BytesIO

import pytest

from sitedex.config import ExtractSettings
from sitedex.document import Download
from sitedex.extract.reader import read_document
from sitedex.reasons import Rejected

RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CORE_PROPERTIES = """<coreProperties xmlns="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
    xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/">
    <dc:title>Tide tables</dc:title><dc:creator>Harbour office</dc:creator><keywords>tides; ferry</keywords>
    <dcterms:created>2024-03-05T09:00:00Z</dcterms:created></coreProperties>"""
PROPERTIES = ("Tide tables", "Harbour office", ["tides", "ferry"], "2024-03-05")


def read(body, name="file", declared_type="application/octet-stream", link_text=None):
    return read_document(
        Download(f"https://example.org/files/{name}", body, declared_type, link_text), ExtractSettings()
    )


def rejection(body):
    with pytest.raises(Rejected) as raised:
        read(body)
    return raised.value


def properties_of(document):
    return document.title, document.author, document.keywords, str(document.published_at.date())


def links_of(document):
    return [(link.url, link.text) for link in document.links]


def markdown_of(document):
    """Its lines, without the empty ones."""
    return [line for section in document.sections for line in (section.markdown or section.text).splitlines() if line]


def trails_of(document):
    return [section.headings for section in document.sections]


def last_lines(document):
    """The headings and the last line of each section."""
    return [(section.headings, section.text.splitlines()[-1]) for section in document.sections]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def relationships(**targets):
    """Each keyword is both the id and the type of a relationship."""
    items = "".join(
        f'<Relationship Id="{kind}" Type="{RELATIONSHIP}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if "://" in target else "/>")
        for kind, target in targets.items()
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{items}</Relationships>'
    )


def office_package(main_part, members):
    types = """<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
        <Default Extension="xml" ContentType="application/xml"/></Types>"""
    plumbing = {"[Content_Types].xml": types, "_rels/.rels": relationships(officeDocument=main_part)}
    return zipped({"docProps/core.xml": CORE_PROPERTIES} | plumbing | members)


def ole_file(streams):
    """Up to three streams. Each is padded to 4,096 bytes, which spares the file a table for small ones."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, *, sibling=free, child=free, start=end, size=0):
        spelt = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", spelt, len(spelt), kind, 1, free, sibling, child, start, size)

    chains, directory = [0xFFFFFFFD, end], entry("Root Entry", 5, child=1)
    names = sorted(streams, key=len)
    for number, name in enumerate(names, 1):
        directory += entry(name, 2, sibling=number + 1 if number < len(names) else free, start=len(chains), size=4096)
        chains += [*range(len(chains) + 1, len(chains) + 8), end]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    sectors = header.ljust(512, b"\xff") + struct.pack(f"<{len(chains)}I", *chains).ljust(512, b"\xff")
    return sectors + directory.ljust(512, b"\0") + b"".join(streams[name].ljust(4096, b"\0") for name in names)


def pdf_file(pages, *, annotations="", info="", catalog="", trailer="", extra=(), encoding="/Encoding/WinAnsiEncoding"):
    """`pages` are content streams. The objects in `extra` are numbered from 4."""
    first_page = 4 + len(extra)
    kids = " ".join(f"{first_page + 2 * n} 0 R" for n in range(len(pages)))
    names = {"F": "Helvetica", "B": "Helvetica-Bold", "M": "Courier"}
    fonts = "".join(f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}{encoding}>>" for key, name in names.items())
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    objects += [f"<<{info}>>", *extra]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R/Annots[{annotations}]>>"
        )
        objects.append(pdf_stream(page))
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    ending = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + ending).encode("cp1252")


def pdf_stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"


def pdf_text(*lines):
    return "BT /F 12 Tf 16 TL 70 780 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"


def xmp_packet(elements="", attributes=""):
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
        {attributes}>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>"""
