"""Reads a PDF file: the text of its pages, with comments, form fields, bookmarks and links."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from msgspec.structs import replace
from pypdfium2 import raw

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link, Section
from sitedex.extract.finishing import LIMITS
from sitedex.extract.formats.hyphenation import join_broken_words
from sitedex.extract.formats.pdf.text import page_text
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.pdf_info import pdf_properties
from sitedex.reasons import Reason, Rejected

_MAX_OBJECTS_ON_A_BLANK_PAGE = 20  # Such as a background and some rules.


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    with _open(download.body) as pdf:
        describe(document, *pdf_properties(pdf.get_metadata_dict(), download.body))
        bookmarks = list(_bookmarks(pdf))
        document.headings = [bookmark.trail[-1] for bookmark in bookmarks]
        _read_pages(pdf, document, {each.page: each.trail for each in reversed(bookmarks)})
    if not (document.content.strip() or document.scanned_pages):
        raise Rejected(Reason.DAMAGED if document.truncation else Reason.NO_TEXT, document.truncation)


def _open(body: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(body)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Rejected(Reason.ENCRYPTED) from None
        raise


class _Bookmark(NamedTuple):
    page: int | None
    trail: list[str]  # Its title, after those of the bookmarks that it stands under.


def _bookmarks(pdf: pdfium.PdfDocument) -> Iterator[_Bookmark]:
    trail: list[str] = []
    for bookmark in pdf.get_toc():
        trail = [*trail[: bookmark.level], bookmark.get_title()]
        destination = bookmark.get_dest()
        yield _Bookmark(destination.get_index() if destination else None, trail)


def _read_pages(pdf: pdfium.PdfDocument, document: Document, trails: dict[int | None, list[str]]) -> None:
    """Each page is a section, under the last bookmark up to it."""
    pages: list[Section] = []
    trail: list[str] = []
    length = damaged = 0
    for index in range(len(pdf)):
        if length > LIMITS["content"]:
            document.is_cut = True
            break
        trail = trails.get(index, trail)
        try:
            with closing(pdf[index]) as page:
                pages.append(Section(_page_text(page, index + 1, document), f"page={index + 1}", trail))
            length += len(pages[-1].text)
        except pdfium.PdfiumError:
            damaged += 1
    texts = join_broken_words([page.text for page in pages])
    document.sections = [replace(page, text=text) for page, text in zip(pages, texts, strict=True)]
    if len(pages) < len(pdf):
        document.truncation = f"{len(pages):,} of {len(pdf):,} pages read" + (f", {damaged:,} damaged" * bool(damaged))


def _page_text(page: pdfium.PdfPage, number: int, document: Document) -> str:
    """Its links are added to the document, and so is its number if it is scanned."""
    text_page = page.get_textpage()
    text = page_text(text_page)
    if not any(map(str.isalnum, text)) and _shows_something(page):
        document.scanned_pages.append(number)
    notes: list[str] = []
    for annotation in _annotations(page):
        if link := raw.FPDFAnnot_GetLink(annotation):
            document.links.append(_link(link, page.pdf, text_page))
            continue
        for key in (b"Contents", b"V"):  # A comment's text, and a form field's value.
            if raw.FPDFAnnot_GetValueType(annotation, key) == raw.FPDF_OBJECT_STRING:
                notes.append(_string(partial(raw.FPDFAnnot_GetStringValue, annotation, key), "utf-16-le"))
    return "\n".join([text, *dict.fromkeys(notes)]).replace("\r\n", "\n")


def _shows_something(page: pdfium.PdfPage) -> bool:
    """A picture, or letters that are drawn as shapes."""
    objects = enumerate(page.get_objects())
    return any(each.type == raw.FPDF_PAGEOBJ_IMAGE or count >= _MAX_OBJECTS_ON_A_BLANK_PAGE for count, each in objects)


def _annotations(page: pdfium.PdfPage) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            yield annotation
            raw.FPDFPage_CloseAnnot(annotation)


def _link(link: Any, pdf: pdfium.PdfDocument, text_page: pdfium.PdfTextPage) -> Link:
    """Its URL is empty if it leads to another page of the file."""
    url = _string(partial(raw.FPDFAction_GetURIPath, pdf, raw.FPDFLink_GetAction(link)), "utf-8")
    area = raw.FS_RECTF()
    if not (url and raw.FPDFLink_GetAnnotRect(link, area)):
        return Link(url)
    (left, right), (bottom, top) = sorted([area.left, area.right]), sorted([area.bottom, area.top])
    return Link(url, text_page.get_text_bounded(left, bottom, right, top))


def _string(fill: Callable[[Any, int], int], encoding: str) -> str:
    """PDFium is asked for a string's size in bytes first, and then to fill a buffer."""
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    fill(buffer, size)
    return bytes(buffer).decode(encoding, "replace").rstrip("\0")
