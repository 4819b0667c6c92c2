"""Turns one download into one document. This runs in a parser child."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Source
from sitedex.extract import formats
from sitedex.extract.finishing import finish
from sitedex.extract.media_type import media_type_of
from sitedex.reasons import Reason, Rejected


def read_document(source: Source, settings: ExtractSettings) -> Document:
    """Raises Rejected when there is nothing to index."""
    if not source.body:
        raise Rejected(Reason.EMPTY)
    media_type = media_type_of(source)
    if media_type not in formats.MODULES:
        raise Rejected(Reason.UNSUPPORTED_TYPE, media_type)
    read = formats.reader_for(media_type)
    return finish(read(source, settings), source)
