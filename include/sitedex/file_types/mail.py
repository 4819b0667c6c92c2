"""Recognises a saved e-mail. libmagic goes by the first header alone, and mail programs begin with any header."""

import codecs
import re

MAIL = "message/rfc822"

_HEADERS = re.compile(rb"(?:From [^\n]*\n)?(?:[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*+)++")
_NAME = re.compile(rb"^([!-9;-~]+):", re.MULTILINE)
# A memo in a text file may also have From, To and Subject, but not these headers.
_MAIL_PROGRAMS_WRITE = {b"mime-version", b"message-id", b"received", b"content-transfer-encoding"}
_PEOPLE_WRITE = {b"from", b"to", b"subject"}


def is_mail(body: bytes, *, is_declared: bool) -> bool:
    """`is_declared` means that the Content-Type header or the file's name says it is an e-mail."""
    headers = _HEADERS.match(without_lead_in(body))
    names = {name.lower() for name in _NAME.findall(headers[0])} if headers else set()
    return bool(names & _PEOPLE_WRITE and (is_declared or names & _MAIL_PROGRAMS_WRITE))


def without_lead_in(body: bytes) -> bytes:
    """An editor may have put a BOM or an empty line before the headers."""
    return body.removeprefix(codecs.BOM_UTF8).lstrip()
