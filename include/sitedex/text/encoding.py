"""Turns bytes into text, and text into something that PostgreSQL accepts."""

import re
from codecs import BOM_UTF8

from w3lib.encoding import html_to_unicode

_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(body: bytes, declared_type: str | None) -> str:
    """Decodes as a browser does: by the BOM, else the Content-Type header, else <meta>, else the bytes themselves."""
    return encoding_and_text(body, declared_type)[1]


def encoding_and_text(body: bytes, declared_type: str | None) -> tuple[str, str]:
    """As `decode`, with the name of the codec that was used."""
    return html_to_unicode(declared_type, body)


def as_utf8(text: str, body: bytes, encoding: str) -> bytes:
    """For the text that was decoded from `body`. Most pages are sound UTF-8 already."""
    is_sound = encoding == "utf-8" and not body.startswith(BOM_UTF8) and "\N{REPLACEMENT CHARACTER}" not in text
    return body if is_sound else text.encode(errors="ignore")


def storable(text: str) -> str:
    """Without NUL and lone surrogates, which text and jsonb columns refuse."""
    try:
        if b"\0" not in text.encode():  # Encoding finds a NUL or a surrogate much faster than a search does.
            return text
    except UnicodeEncodeError:
        text = _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)
    return text.replace("\0", "")


def one_line(text: str, limit: int) -> str:
    """Storable, with each run of white space folded to one space, and at most `limit` characters long."""
    if "  " in text or not text.isprintable():  # Else it is storable, and has no other white space.
        text = " ".join(storable(text).split(maxsplit=limit))
    return text.lstrip()[:limit].rstrip()
