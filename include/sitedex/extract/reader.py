"""Turns one download into one document. This runs in a parser child."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract import formats
from sitedex.extract.fields import url_fields
from sitedex.extract.finishing import finish
from sitedex.extract.formats.containers import contained_type
from sitedex.file_types.formats import FORMATS
from sitedex.file_types.media_type import media_type_of
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import deadline_paused


def read_document(download: Download, settings: ExtractSettings, ocr_languages: tuple[str, ...] = ()) -> Document:
    """Raises Rejected when there is nothing to index."""
    if not download.body:
        raise Rejected(Reason.EMPTY)
    media_type = contained_type(download.body) or download.media_type or media_type_of(download)
    if media_type not in FORMATS:
        raise Rejected(Reason.UNSUPPORTED_TYPE, media_type)
    found = FORMATS[media_type]
    document = Document(content_type=media_type, file_type=found.file_type)
    formats.reader_in(found.module)(download, settings, document)
    if ocr_languages and (document.scanned_pages or media_type.startswith("image/")):
        with deadline_paused():
            from sitedex.extract.ocr.scans import read_scans
        read_scans(download, document, ocr_languages)
    elif document.scanned_pages:
        document.ocr_note = f"scanned pages, which need the setting ocr: {len(document.scanned_pages):,}"
    if document.scanned_pages and not document.content.strip():
        raise Rejected(Reason.NO_TEXT, document.ocr_note)
    document.fields |= url_fields(download.url, settings.fields)
    return finish(document, download)
