"""Tells a file's type. The bytes decide; the header and the name only choose among the kinds of text.

Fetch asks once, and stores the answer with the body. So whatever is indexed as a web page has been scanned as one.
"""

import mimetypes
import re
from collections.abc import Callable
from functools import cache
from urllib.parse import urlsplit

from sitedex.document import Download
from sitedex.file_types.formats import FORMATS
from sitedex.file_types.mail import MAIL, is_mail
from sitedex.sandbox.child import deadline_paused
from sitedex.text.encoding import decode, storable

HTML, _PLAIN, _XML, _UNKNOWN = "text/html", "text/plain", "text/xml", "application/octet-stream"
_RTF = "text/rtf"
_CONTAINERS = {b"PK\x03\x04": "application/zip", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "application/x-ole-storage"}
_ALIASES = {
    "application/xhtml+xml": HTML,
    "application/xml": _XML,
    "application/javascript": "text/javascript",
    "application/x-javascript": "text/javascript",
    "application/x-appleworks3": _PLAIN,  # libmagic may say this of a text with a row of dots.
    "application/csv": "text/csv",
    "application/mbox": MAIL,
    "application/rtf": _RTF,
    "text/x-markdown": "text/markdown",
}
_NOT_PROSE = {"application/json", "text/css", "text/javascript", _XML}
# Types that servers send for files they do not know. Windows servers send Excel's type for CSV.
_VAGUE = {_PLAIN, _UNKNOWN, "application/vnd.ms-excel"}
_BY_SUFFIX = {known.file_type: name for name, known in FORMATS.items()} | {"markdown": "text/markdown", "mbox": MAIL}

# A lone NUL is not counted: it may be a stray, or half of a letter in UTF-16.
_CONTROLS = re.compile(r"\0{2,}|[\x01-\x06\x0e-\x1a\x1c-\x1f\x7f]")
_STRAY_CONTROLS = 2
_MAX_CONTROL_SHARE = 0.03  # In random bytes, one in eleven is a control character.

_OPENING_BYTES = 4096
_PROLOGUE = r"(?:\s|<\?.*?>|<!--.*?-->)*+"
_HTML_DOCUMENT = re.compile(rf"{_PROLOGUE}<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE | re.DOTALL)
_HTML_FRAGMENT = re.compile(
    rf"{_PROLOGUE}<(?:a|article|b|br|center|div|font|form|h[1-6]|main|meta|ol|p|pre|section|span|table|title|ul)[\s/>]",
    re.IGNORECASE | re.DOTALL,
)


def media_type_of(source: Download) -> str:
    """For a zip or OLE container, the type of the container. extract/formats/containers.py finds the format inside."""
    if container := next((name for start, name in _CONTAINERS.items() if source.body.startswith(start)), None):
        return container
    if not source.body:
        return _hint(source)
    raw_opening = decode(source.body[:_OPENING_BYTES], source.declared_type)
    opening = storable(raw_opening)
    # libmagic takes one page in forty for JavaScript and XHTML for XML, so a page that opens with HTML tags skips it.
    if _HTML_DOCUMENT.match(opening):
        return HTML
    hint = _hint(source)
    if is_mail(source.body, is_declared=hint == MAIL):
        return MAIL
    found = _sniff(source.body)
    if found == _UNKNOWN and hint.startswith("text/"):
        found = _sniff(_CONTROLS.sub("", opening).encode() + b"\n")  # Stray controls, or UTF-16 without a BOM.
    if found == _XML and hint == HTML and _HTML_DOCUMENT.match(decode(source.body, source.declared_type)):
        return HTML  # XHTML behind a long comment.
    if found.startswith(("text/", "message/")) and found not in (_RTF, _XML):
        return _UNKNOWN if _is_binary(raw_opening) else _kind_of_text(found, hint, opening)
    return found


def _is_binary(opening: str) -> bool:
    """libmagic ignores NULs at the end of a file, and may then report text."""
    controls = sum(map(len, _CONTROLS.findall(opening)))
    return controls > _STRAY_CONTROLS + _MAX_CONTROL_SHARE * len(opening)


def _kind_of_text(found: str, hint: str, opening: str) -> str:
    """libmagic guesses the kind of text from single keywords, so the header or the name is trusted more."""
    is_fragment = _HTML_FRAGMENT.match(opening)
    if (hint.startswith("text/") and hint != _RTF) or hint in _NOT_PROSE:
        kind = HTML if is_fragment and hint == _PLAIN else hint
    else:
        kind = HTML if is_fragment else found
    return kind if (kind in FORMATS and kind != MAIL) or kind in _NOT_PROSE else _PLAIN


def _hint(source: Download) -> str:
    """The type in the Content-Type header or, where that is vague, the type of the name's suffix."""
    declared = (source.declared_type or "").partition(";")[0].strip().lower() or _UNKNOWN
    if declared in _VAGUE:
        path = urlsplit(source.url).path.lower()
        declared = _BY_SUFFIX.get(path.rpartition(".")[2]) or mimetypes.guess_type(path)[0] or declared
    return _ALIASES.get(declared, declared)


def _sniff(body: bytes) -> str:
    found = _libmagic()(body)
    return _ALIASES.get(found, found)


@cache
def _libmagic() -> Callable[[bytes], str]:
    with deadline_paused():
        import magic

        return magic.Magic(mime=True).from_buffer
