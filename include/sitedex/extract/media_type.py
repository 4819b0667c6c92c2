"""Tells a file's type. The bytes decide; the header and the name only choose among the kinds of text."""

import mimetypes
import re
from collections.abc import Callable
from functools import cache
from urllib.parse import urlsplit

from sitedex.document import Source
from sitedex.extract import formats
from sitedex.parser_child import off_the_clock
from sitedex.text import decode, storable

_HTML, _PLAIN, _XML, _UNKNOWN = "text/html", "text/plain", "text/xml", "application/octet-stream"
_ALIASES = {
    "application/xhtml+xml": _HTML,
    "application/xml": _XML,
    "application/javascript": "text/javascript",
    "application/x-javascript": "text/javascript",
}
_NOT_PROSE = {"application/json", "text/css", "text/javascript", "text/rtf", _XML}

_OPENING_BYTES = 4096
_PROLOGUE = r"(?:\s|<\?.*?>|<!--.*?-->)*+"
_HTML_DOCUMENT = re.compile(rf"{_PROLOGUE}<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE | re.DOTALL)
_HTML_FRAGMENT = re.compile(
    rf"{_PROLOGUE}<(?:a|article|b|br|center|div|font|form|h[1-6]|main|meta|ol|p|pre|section|span|table|title|ul)[\s/>]",
    re.IGNORECASE | re.DOTALL,
)


def media_type_of(source: Source) -> str:
    opening = storable(decode(source.body[:_OPENING_BYTES], source.declared_type))
    # libmagic takes one page in forty for JavaScript and XHTML for XML, so a page that says what it is needs no guess.
    if _HTML_DOCUMENT.match(opening):
        return _HTML
    hint = _hint(source)
    found = _sniff(source.body)
    if found == _UNKNOWN and hint.startswith("text/"):
        found = _sniff(f"{opening}\n".encode())  # Text with a stray NUL, or UTF-16 without a BOM.
    if found == _XML and hint == _HTML and _HTML_DOCUMENT.match(decode(source.body, source.declared_type)):
        return _HTML  # XHTML behind a long comment.
    if found.startswith(("text/", "message/")) and found not in ("text/rtf", _XML):
        return _kind_of_text(found, hint, opening)
    return found


def _kind_of_text(found: str, hint: str, opening: str) -> str:
    """libmagic tells kinds of text apart by single keywords, so here a hint counts for more."""
    is_fragment = _HTML_FRAGMENT.match(opening)
    if hint.startswith("text/") or hint in _NOT_PROSE:
        kind = _HTML if is_fragment and hint == _PLAIN else hint
    else:
        kind = _HTML if is_fragment else found
    return kind if kind in formats.MODULES or kind in _NOT_PROSE else _PLAIN


def _hint(source: Source) -> str:
    """Servers say text/plain or application/octet-stream when they do not know, and then the name may know more."""
    declared = (source.declared_type or "").partition(";")[0].strip().lower() or _UNKNOWN
    if declared in (_PLAIN, _UNKNOWN):
        declared = mimetypes.guess_type(urlsplit(source.url).path)[0] or declared
    return _ALIASES.get(declared, declared)


def _sniff(body: bytes) -> str:
    found = _libmagic()(body)
    return _ALIASES.get(found, found)


@cache
def _libmagic() -> Callable[[bytes], str]:
    with off_the_clock():
        import magic

        return magic.Magic(mime=True).from_buffer
