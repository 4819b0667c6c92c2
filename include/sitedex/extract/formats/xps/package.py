"""Reads the pages of an XPS package in order."""

from functools import cache, partial

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive, member_name
from sitedex.extract.formats.hyphenation import join_broken_words
from sitedex.extract.formats.ligatures import expand_ligatures
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import package_properties
from sitedex.extract.formats.xps.fonts import character_widths
from sitedex.extract.formats.xps.runs import GlyphRun, joined
from sitedex.reasons import Reason, Rejected

_LINK = "FixedPage.NavigateUri"


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    archive = Archive(download.body)
    describe(document, package_properties(archive))
    sequences = [name for name in archive.names if name.endswith(".fdseq")]
    widths_in = cache(partial(character_widths, archive))
    pages: list[str] = []
    has_images = False
    for name in _parts(archive, _parts(archive, sequences, "DocumentReference"), "PageContent"):
        page = safe_xml.parse(archive.read(name))
        if "openxps.org" in page.tag:
            document.content_type, document.file_type = "application/oxps", "oxps"
        runs = (
            GlyphRun.of(glyphs, widths_in(member_name(glyphs.get("FontUri", ""), name)))
            for glyphs in page.iterfind(".//{*}Glyphs[@UnicodeString]")
        )
        pages.append(expand_ligatures("".join(joined(runs))))
        document.links += [Link(element.get(_LINK, "")) for element in page.iterfind(f".//*[@{_LINK}]")]
        has_images = has_images or page.find(".//{*}ImageBrush") is not None
    document.content = "\n\n".join(join_broken_words(pages))
    if not document.content.strip():
        raise Rejected(Reason.NO_TEXT, "it is scanned, and ocr does not read XPS" if has_images else None)


def _parts(archive: Archive, parents: list[str], tag: str) -> list[str]:
    names = (
        member_name(reference.get("Source", ""), parent)
        for parent in parents
        for reference in safe_xml.parse(archive.read(parent)).iter(f"{{*}}{tag}")
    )
    return list(dict.fromkeys(names))
