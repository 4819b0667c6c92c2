"""Adds the text of its scanned pages to a document. A page that fails costs only itself."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache

from PIL.Image import Image
from pypdfium2 import PdfiumError

from sitedex.document import Document, Download, Section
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
        by_anchor = {f"page={number}": text for number, text in texts.items()}
        for section in document.sections:  # It may hold the page's comments.
            section.text = "\n".join(filter(None, [by_anchor.get(section.anchor or ""), section.text.strip()]))
        if reading.failures and not any(texts.values()) and not document.content.strip():
            raise reading.failures[0]
    else:
        with closing(ImagePictures(download.body, document.file_type)) as images:
            texts = reading.read(range(1, images.count + 1), images.picture)
        document.sections = [Section(text) for text in texts.values()]
    document.ocr_note = reading.note
    document.is_cut |= reading.is_cut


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
