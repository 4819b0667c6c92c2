"""The readers of the formats that sitedex.formats lists: each is a module with a `read` function."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.sandbox.child import deadline_paused

# A reader fills in a document that has only its types so far, with what it finds as it finds it.
# Limits, a missing title, the language and the spelling of links are seen to afterwards.
Reader = Callable[[Download, ExtractSettings, Document], None]

SCANNED = "it is scanned: its pages are pictures, which need OCR"  # The detail of a no_text rejection.


@cache
def reader_in(module: str) -> Reader:
    """Imports a format's libraries only in the process that meets the format."""
    with deadline_paused():
        read: Reader = import_module(f"{__name__}.{module}").read
    return read
