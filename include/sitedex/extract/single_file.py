"""Finds a file's format, and reads a file that holds no others."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract import formats
from sitedex.extract.formats.containers import contained_type
from sitedex.file_types.formats import FORMATS
from sitedex.file_types.media_type import media_type_of
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import deadline_paused


def blank_document(download: Download) -> Document:
    """With only its types set. Raises Rejected if no reader takes the file."""
    if not download.body:
        raise Rejected(Reason.EMPTY)
    media_type = contained_type(download.body) or download.media_type or media_type_of(download)
    if media_type not in FORMATS:
        raise Rejected(Reason.UNSUPPORTED_TYPE, media_type)
    return Document(content_type=media_type, file_type=FORMATS[media_type].file_type)


def read_single_file(
    download: Download, settings: ExtractSettings, document: Document, ocr_languages: tuple[str, ...]
) -> None:
    formats.reader_in(FORMATS[document.content_type].module)(download, settings, document)
    if ocr_languages and (document.scanned_pages or document.content_type.startswith("image/")):
        with deadline_paused():
            from sitedex.extract.ocr.scans import read_scans
        read_scans(download, document, ocr_languages)
    elif document.scanned_pages:
        document.ocr_note = f"scanned pages, which need the setting ocr: {len(document.scanned_pages):,}"
    if document.scanned_pages and not document.content.strip():
        raise Rejected(Reason.NO_TEXT, document.ocr_note)
