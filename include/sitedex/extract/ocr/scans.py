"""Adds the text of its scanned pages to a document. A page that fails costs only itself."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from html import escape

from PIL.Image import Image
from pypdfium2 import PdfiumError

from sitedex.document import Document, Download, Section
from sitedex.extract.finishing import joined
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.hyphenation import join_broken_words
from sitedex.extract.formats.ligatures import expand_ligatures
from sitedex.extract.ocr.pictures import ImagePictures, PdfPictures
from sitedex.extract.ocr.tesseract import Tesseract, check_installation
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import own_deadline

MAX_PAGES = 2000

_check_once = cache(check_installation)  # This worker may not be the machine that the first task has checked.


def read_scans(download: Download, document: Document, languages: tuple[str, ...]) -> None:
    """For an image file, or a PDF with `scanned_pages`."""
    _check_once(languages)
    reading = _Reading(languages)
    if document.file_type == "pdf":
        with closing(PdfPictures(download.body)) as pdf:
            texts = reading.read(document.scanned_pages, pdf.picture)
        document.sections = _with_pages(document.sections, texts)
        if reading.failures and not any(texts.values()) and not document.content.strip():
            raise reading.failures[0]
    else:
        with closing(ImagePictures(download.body, document.file_type)) as images:
            texts = reading.read(range(1, images.count + 1), images.picture)
        document.sections = [each for text in texts.values() for each in Prose(_html(text)).sections]
    document.ocr_note = reading.note
    document.is_cut |= reading.is_cut


def _with_pages(sections: list[Section], texts: dict[int, str]) -> list[Section]:
    """A page's scanned text joins what else it has, such as a stamp or a comment, under the last heading before it."""
    html = "".join(f'<div id="page={number}">{_html(text)}</div>' for number, text in texts.items())
    scanned = Prose(html, is_paged=True).sections
    merged: list[Section] = []
    is_scanned = set(map(id, scanned))
    for section in sorted([*sections, *scanned], key=lambda each: int((each.anchor or "").removeprefix("page="))):
        if id(section) in is_scanned and merged:
            section.headings = merged[-1].headings
            if merged[-1].anchor == section.anchor and merged[-1].text:
                section = joined([merged.pop(), section])
        merged.append(section)
    return merged


def _html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


class _Reading:
    def __init__(self, languages: tuple[str, ...]) -> None:
        self._languages = languages
        self.failures: list[Rejected] = []
        self.note = ""
        self.is_cut = False

    def read(self, numbers: Sequence[int], picture_of: Callable[[int], Image]) -> dict[int, str]:
        """The text of each page, by its number."""
        with closing(Tesseract(self._languages)) as tesseract:
            texts = join_broken_words([self._page(tesseract, number, picture_of) for number in numbers[:MAX_PAGES]])
        with_text = sum(bool(text) for text in texts)
        self.note = f"text by OCR on {with_text:,} of {len(numbers):,} pages" if with_text else "OCR found no text"
        if self.failures:
            first = self.failures[0]
            self.note += f"; {len(self.failures):,} failed: {first.reason.explain(None, first.detail)}"
        if len(numbers) > MAX_PAGES:
            self.note += f"; only the first {MAX_PAGES:,} were read"
            self.is_cut = True
        return dict(zip(numbers, texts, strict=False))

    def _page(self, tesseract: Tesseract, number: int, picture_of: Callable[[int], Image]) -> str:
        try:
            picture = _picture(number, picture_of)
            with own_deadline() as timeout:
                return expand_ligatures(tesseract.read(picture, timeout))
        except Rejected as failure:
            self.failures.append(failure)
            return ""


def _picture(number: int, picture_of: Callable[[int], Image]) -> Image:
    try:
        return picture_of(number)
    except (OSError, ValueError, EOFError, SyntaxError, PdfiumError):
        raise Rejected(Reason.DAMAGED, f"page {number:,} cannot be decoded") from None
