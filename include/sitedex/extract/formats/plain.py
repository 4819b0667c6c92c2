"""Plain text."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.text.encoding import decode, storable


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    document.content = text_of(download)


def text_of(download: Download) -> str:
    """The decoded body, with a line feed at the end of each line."""
    return storable(decode(download.body, download.declared_type)).replace("\r\n", "\n").replace("\r", "\n")
