"""Plain text."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Source
from sitedex.text.encoding import decode, storable


def read(source: Source, settings: ExtractSettings, document: Document) -> None:
    document.content = text_of(source)


def text_of(source: Source) -> str:
    """With the same line ends wherever it was saved."""
    return storable(decode(source.body, source.declared_type)).replace("\r\n", "\n").replace("\r", "\n")
