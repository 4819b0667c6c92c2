"""The readers of the formats that file_types/formats.py lists: each is a module with a `read` function.

The module of a bundle, which holds other files, has `unpack` instead.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download
from sitedex.sandbox.child import deadline_paused

# A reader gets a document with only its types set, and fills in the rest.
# `finishing.finish` then applies the limits, finds the language, resolves links and fills in a missing title.
Reader = Callable[[Download, ExtractSettings, Document], None]


@cache
def reader_in(module: str) -> Reader:
    """Imports a format's libraries only in the process that meets the format."""
    with deadline_paused():
        read: Reader = import_module(f"{__name__}.{module}").read
    return read
