"""Reads the pages of an XPS package in order."""

from functools import cache, partial

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive, member_name
from sitedex.extract.formats.layout.page import Page
from sitedex.extract.formats.layout.sections import lay_out
from sitedex.extract.formats.layout.spans import pieces_of
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import package_properties
from sitedex.extract.formats.xps.fonts import character_widths
from sitedex.extract.formats.xps.runs import POINTS, span_of
from sitedex.reasons import Reason, Rejected

_LINK = "FixedPage.NavigateUri"


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    archive = Archive(download.body)
    describe(document, package_properties(archive))
    sequences = [name for name in archive.names if name.endswith(".fdseq")]
    widths_in = cache(partial(character_widths, archive))
    pages: list[Page] = []
    has_images = False
    for name in _parts(archive, _parts(archive, sequences, "DocumentReference"), "PageContent"):
        page = safe_xml.parse(archive.read(name))
        if "openxps.org" in page.tag:
            document.content_type, document.file_type = "application/oxps", "oxps"
        runs = (
            span_of(glyphs, widths_in(member_name(glyphs.get("FontUri", ""), name)))
            for glyphs in page.iterfind(".//{*}Glyphs[@UnicodeString]")
        )
        pages.append(Page(len(pages) + 1, float(page.get("Height", "0")) * POINTS, pieces_of(runs)))
        document.links += [Link(element.get(_LINK, "")) for element in page.iterfind(f".//*[@{_LINK}]")]
        has_images = has_images or page.find(".//{*}ImageBrush") is not None
    lay_out(document, pages, bookmarks=[])
    for section in document.sections:  # No browser opens the file at a page.
        section.anchor = None
    if not document.content.strip():
        raise Rejected(Reason.NO_TEXT, "it is scanned, and ocr does not read XPS" if has_images else None)


def _parts(archive: Archive, parents: list[str], tag: str) -> list[str]:
    names = (
        member_name(reference.get("Source", ""), parent)
        for parent in parents
        for reference in safe_xml.parse(archive.read(parent)).iter(f"{{*}}{tag}")
    )
    return list(dict.fromkeys(names))
