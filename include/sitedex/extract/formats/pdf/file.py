"""Reads a PDF file: the text of its pages, with comments, form fields, bookmarks and links."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Link
from sitedex.extract.finishing import LIMITS
from sitedex.extract.formats.layout.page import Bookmark, Page
from sitedex.extract.formats.layout.sections import lay_out
from sitedex.extract.formats.layout.spans import pieces_of
from sitedex.extract.formats.pdf.bullets import add_bullets
from sitedex.extract.formats.pdf.glyphs import Glyphs
from sitedex.extract.formats.pdf.scans import is_scan
from sitedex.extract.formats.pdf.spans import spans_of
from sitedex.extract.formats.pdf.view import View
from sitedex.extract.formats.properties import describe
from sitedex.extract.formats.properties.pdf_info import pdf_properties
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    with _open(download.body) as pdf:
        describe(document, *pdf_properties(pdf.get_metadata_dict(), download.body))
        pages, views = _pages(pdf, document)
        bookmarks = list(_bookmarks(pdf, views))
    document.scanned_pages = [page.number for page in pages if page.is_scan]
    lay_out(document, pages, bookmarks)
    if not (document.content.strip() or document.scanned_pages):
        raise Rejected(Reason.DAMAGED if document.truncation else Reason.NO_TEXT, document.truncation)


def _open(body: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(body)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Rejected(Reason.ENCRYPTED) from None
        raise


def _bookmarks(pdf: pdfium.PdfDocument, views: dict[int, View]) -> Iterator[Bookmark]:
    for bookmark in pdf.get_toc():
        if not (title := one_line(bookmark.get_title(), LIMITS["title"])):
            continue
        destination = bookmark.get_dest()
        if destination and (index := destination.get_index()) in views:
            yield Bookmark(title, bookmark.level + 1, index + 1, _top(destination, views[index]))
        else:
            yield Bookmark(title, bookmark.level + 1, None)


def _top(destination: pdfium.PdfDest, view: View) -> float | None:
    mode, numbers = destination.get_view()
    if mode == raw.PDFDEST_VIEW_FITH:
        numbers = [0.0, *numbers]
    elif mode != raw.PDFDEST_VIEW_XYZ:
        return None
    return view.place(numbers[0], numbers[1])[1] if len(numbers) > 1 and numbers[1] else None


def _pages(pdf: pdfium.PdfDocument, document: Document) -> tuple[list[Page], dict[int, View]]:
    """With the view of each, by its index. Their links are added to the document."""
    pages: list[Page] = []
    views: dict[int, View] = {}
    length = damaged = 0
    is_from_groff = "groff" in pdf.get_metadata_value("Creator")
    is_from_chromium = "Skia" in pdf.get_metadata_value("Producer")
    for index in range(len(pdf)):
        if length > LIMITS["content"]:
            document.is_cut = True
            break
        try:
            with closing(pdf[index]) as page:
                text_page = page.get_textpage()
                glyphs = Glyphs(text_page)
                views[index] = view = View(page, glyphs)
                pieces, notes = (
                    pieces_of(spans_of(glyphs, view, is_from_groff=is_from_groff)),
                    _notes(page, text_page, document),
                )
                if is_from_chromium:
                    add_bullets(page, view, pieces)
                pages.append(Page(index + 1, view.height, pieces, notes, is_scan(page, glyphs.text)))
            length += sum(len(piece.text) + 1 for piece in pieces) + sum(map(len, notes))
        except pdfium.PdfiumError:
            damaged += 1
    if len(pages) < len(pdf):
        document.truncation = f"{len(pages):,} of {len(pdf):,} pages read" + (f", {damaged:,} damaged" * bool(damaged))
    return pages, views


def _notes(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, document: Document) -> list[str]:
    notes: list[str] = []
    for annotation in _annotations(page):
        if link := raw.FPDFAnnot_GetLink(annotation):
            document.links.append(_link(link, page.pdf, text_page))
            continue
        for key in (b"Contents", b"V"):  # A comment's text, and a form field's value.
            if raw.FPDFAnnot_GetValueType(annotation, key) == raw.FPDF_OBJECT_STRING:
                notes.append(_string(partial(raw.FPDFAnnot_GetStringValue, annotation, key), "utf-16-le"))
    return list(dict.fromkeys(notes))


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
