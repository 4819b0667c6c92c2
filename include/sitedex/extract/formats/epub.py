"""EPUB: its chapters in reading order."""

import re

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive, member_name
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import dublin_core
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import decode
from sitedex.urls import WEB_SCHEMES

_ENCRYPTION = "meta-inf/encryption.xml"
# Chapters are XHTML. To an HTML parser an element such as <title/> or <sup/> would stay open, and swallow the rest.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:-]++)([^<>]*)/>")


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    archive = Archive(download.body)
    root_file = safe_xml.parse(archive.read("meta-inf/container.xml")).find(".//{*}rootfile")
    if root_file is None:
        raise Rejected(Reason.DAMAGED, "it names no package")
    package_name = member_name(root_file.get("full-path", ""))
    package = safe_xml.parse(archive.read(package_name))
    describe(document, *(dublin_core(part, subjects_are_keywords=True) for part in package.iter("{*}metadata")))

    names = _chapter_names(package, package_name)
    if not _encrypted_names(archive).isdisjoint(names):
        raise Rejected(Reason.ENCRYPTED, "it is locked with DRM")
    texts = (decode(archive.read(name), None) for name in names if name in archive)
    chapters = [Prose(_SELF_CLOSED.sub(r"<\1\2></\1>", text)) for text in texts]
    if missing := len(names) - len(chapters):
        document.truncation = f"{missing:,} of {len(names):,} chapters are missing"
    document.sections = [section for chapter in chapters for section in chapter.sections]
    document.headings = [heading for chapter in chapters for heading in chapter.headings]
    # A relative link leads to another chapter.
    document.links = [link for chapter in chapters for link in chapter.links if link.url.startswith(WEB_SCHEMES)]


def _chapter_names(package: safe_xml.Element, package_name: str) -> list[str]:
    texts = {
        item.get("id"): member_name(item.get("href", ""), package_name)
        for item in package.iter("{*}item")
        if item.get("media-type", "").endswith(("xml", "html"))
    }
    spine = (reference.get("idref") for reference in package.iter("{*}itemref"))
    return list(dict.fromkeys(texts[key] for key in spine if key in texts))


def _encrypted_names(archive: Archive) -> set[str]:
    """Books without DRM have this list too, for their obfuscated fonts."""
    if _ENCRYPTION not in archive:
        return set()
    references = safe_xml.parse(archive.read(_ENCRYPTION)).iter("{*}CipherReference")
    return {member_name(reference.get("URI", "")) for reference in references}
