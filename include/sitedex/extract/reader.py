"""Turns one download into one document. This runs in a parser child."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.extract import formats
from sitedex.extract.containers import contained_type
from sitedex.extract.fields import url_fields
from sitedex.extract.finishing import finish
from sitedex.file_types.formats import FORMATS
from sitedex.file_types.media_type import media_type_of
from sitedex.reasons import Reason, Rejected


def read_document(download: Download, settings: ExtractSettings) -> Document:
    """Raises Rejected when there is nothing to index."""
    if not download.body:
        raise Rejected(Reason.EMPTY)
    media_type = contained_type(download.body) or download.media_type or media_type_of(download)
    if media_type not in FORMATS:
        raise Rejected(Reason.UNSUPPORTED_TYPE, media_type)
    found = FORMATS[media_type]
    document = Document(content_type=media_type, file_type=found.file_type)
    formats.reader_in(found.module)(download, settings, document)
    document.fields |= url_fields(download.url, settings.fields)
    return finish(document, download)
