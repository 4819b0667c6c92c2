"""The formats that sitedex reads. To add one, write a module with a `read` function, and name it in MODULES."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from sitedex.config import ExtractSettings
from sitedex.document import Document, Source
from sitedex.parser_child import off_the_clock

# A reader returns what it finds as it finds it: limits, fallbacks and the language are applied afterwards.
Reader = Callable[[Source, ExtractSettings], Document]

MODULES = {
    "text/html": "html.page",
    "text/plain": "plain",
}


@cache
def reader_for(media_type: str) -> Reader:
    """Imports a format's libraries only in the process that meets the format."""
    with off_the_clock():
        read: Reader = import_module(f"{__name__}.{MODULES[media_type]}").read
    return read
