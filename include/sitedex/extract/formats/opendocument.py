"""OpenDocument texts, presentations, spreadsheets and drawings, which all keep their text in the same elements."""

from collections.abc import Collection, Iterator
from typing import IO

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link
from sitedex.extract.formats import safe_xml
from sitedex.extract.formats.archive import Archive
from sitedex.extract.formats.hidden.opendocument import Visibility
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.dublin_core import dublin_core
from sitedex.reasons import Reason, Rejected

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ROW = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}table-row"
_HREF = "{http://www.w3.org/1999/xlink}href"
_PARAGRAPH, _HEADING, _ANCHOR, _CHANGES = (f"{_TEXT}{name}" for name in ("p", "h", "a", "tracked-changes"))
_MARGINS = [f"{_STYLE}{edge}{pages}" for edge in ("header", "footer") for pages in ("", "-left", "-first")]

# The text that replaces these elements inside a paragraph. The paragraphs of a note are read separately.
_REPLACED = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"} | {
    f"{_TEXT}{name}": "" for name in ("note", "ruby-text", "page-number", "page-count", "sheet-name")
}
_MANIFEST, _CONTENT = "meta-inf/manifest.xml", "content.xml"


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    archive = Archive(download.body)
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise Rejected(Reason.ENCRYPTED)
    if "meta.xml" in archive:
        describe(document, dublin_core(safe_xml.parse(archive.read("meta.xml"))))
    visibility = Visibility(_CONTENT)
    lines = _lines(archive.open(_CONTENT), visibility, document)
    lines += _embedded_lines(archive, visibility.hidden_objects, document)
    if "styles.xml" in archive:
        styles = safe_xml.parse(archive.read("styles.xml"))
        lines += dict.fromkeys(_headers_and_footers(styles, visibility.hidden_page_styles))
    document.content = "\n".join(lines)


def _embedded_lines(archive: Archive, hidden_folders: set[str], document: Document) -> Iterator[str]:
    """Outer files come first, because they tell which of the files inside them are hidden."""
    embedded = [name for name in archive.names if name.endswith(f"/{_CONTENT}")]
    for name in sorted(embedded, key=lambda name: name.count("/")):
        if not name.startswith(tuple(hidden_folders)):
            visibility = Visibility(name)
            yield from _lines(archive.open(name), visibility, document)
            hidden_folders = hidden_folders | visibility.hidden_objects


def _lines(content: IO[bytes], visibility: Visibility, document: Document) -> list[str]:
    """A line for each paragraph or table row. Headings and links are added to the document on the way."""
    lines: list[str] = []
    starts: list[int] = []
    for event, element in safe_xml.stream(content, [_PARAGRAPH, _HEADING, _ROW, _CHANGES, *Visibility.TAGS]):
        if element.tag in Visibility.TAGS:
            visibility.note(event, element)
            continue
        if event == "start":
            starts.append(len(lines))
            continue
        start = starts.pop()
        if element.tag == _CHANGES:  # It holds what was deleted.
            del lines[start:]
        elif element.tag == _ROW:
            lines[start:] = ["\t".join(lines[start:])] if lines[start:] else []
        elif not visibility.is_hidden and (text := _text(element).strip()):
            lines.insert(start, text)  # Before the notes and text boxes that it holds.
            document.headings += [text] if element.tag == _HEADING else []
            document.links += [Link(anchor.get(_HREF, ""), _text(anchor)) for anchor in element.iter(_ANCHOR)]
        element.clear(keep_tail=True)  # type: ignore[call-arg]  # The stubs lack it.
    return lines


def _headers_and_footers(styles: safe_xml.Element, hidden_page_styles: Collection[str]) -> Iterator[str]:
    for margin in styles.iter(*_MARGINS):
        is_hidden = any(each.get(f"{_STYLE}name") in hidden_page_styles for each in margin.iterancestors())
        if not is_hidden and margin.get(f"{_STYLE}display") != "false":
            yield from (_text(paragraph).strip() for paragraph in margin.iter(_PARAGRAPH, _HEADING))


def _text(element: safe_xml.Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag in _REPLACED:
            parts.append(_REPLACED[child.tag])
        elif child.tag.startswith(_TEXT):  # Others are frames and comments, with paragraphs of their own.
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
