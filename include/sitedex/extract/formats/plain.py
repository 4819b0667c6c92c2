"""Plain text."""

from sitedex.config import ExtractSettings
from sitedex.document import Document, Source
from sitedex.text import decode


def read(source: Source, settings: ExtractSettings) -> Document:
    text = decode(source.body, source.declared_type)
    return Document(content_type="text/plain", file_type="txt", content=text.replace("\r\n", "\n").replace("\r", "\n"))
