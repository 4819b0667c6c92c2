"""A message in the Internet's format, as .eml and mbox files hold it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from sitedex.document import Section
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.mail.letter import NO_NAME, Letter
from sitedex.extract.formats.parts import Member
from sitedex.extract.formats.properties import Properties
from sitedex.text.encoding import decode

_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# Digital signatures, and the half of a Mac's file that only the Finder reads.
_PLUMBING = re.compile(r"application/(?:(?:x-)?pkcs7-signature|pgp-signature|applefile)")
_CONTENT_LINK = re.compile(r"""cid:([^\s"'<>)]+)""", re.IGNORECASE)
_SOFT_BREAK = re.compile(r"(?<!\n--) \n(?!\n)>* ?")  # The line before a signature ends in a space too.
_ENCODED_WORDS = re.compile(r"{0}(?:\s*{0})*".format(r"=\?[\w.:*-]+\?[bq]\?[ ->@-~]*\?="), re.IGNORECASE | re.ASCII)


class _AsWritten(Compat32):
    """Leaves headers unparsed. The newer policy raises on a malformed address, and lacks the web's charset names."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return " ".join(value.split())


def letter_in(source: bytes) -> Letter:
    return _letter(_parsed(source))


def _parsed(source: bytes) -> Message:
    return message_from_bytes(source, policy=_AsWritten())


def _letter(message: Message) -> Letter:
    envelope = Properties(
        title=_header(message, "Subject"),
        author=_header(message, "From"),
        date=_header(message, "Date"),
        keywords=_header(message, "Keywords"),
        language=_header(message, "Content-Language"),
    )
    if message.get_content_type() in _ENCRYPTED_TYPES:
        return Letter(envelope, is_encrypted=True)
    leaves = list(_leaves(message))
    shown = {name for part in leaves if _is_html(part) for name in _CONTENT_LINK.findall(_decoded(part))}
    enclosures = [each for part in leaves if not _is_shown(part, shown) for each in _enclosures(part, message)]
    return Letter(envelope, _text(message), enclosures)


def _header(message: Message, name: str) -> str:
    return _readable(message.get(name, ""), message)


def _readable(header: str, message: Message) -> str:
    """Raw bytes in a header are UTF-8 (RFC 6532), or in older mail have the charset of its text."""
    raw = header.encode(errors="surrogateescape")
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = in_charset(raw, next(filter(None, message.get_charsets()), None))
    return _ENCODED_WORDS.sub(_decoded_words, text)


def _decoded_words(words: re.Match[str]) -> str:
    try:
        return "".join(in_charset(*each) for each in decode_header(words[0]))
    except HeaderParseError:
        return words[0]


def in_charset(raw: bytes, charset: str | None) -> str:
    return decode(raw, f"text/plain; charset={charset}" if charset else None)


def _children(whole: Message) -> list[Message]:
    return [part for part in whole.get_payload() if isinstance(part, Message)] if whole.is_multipart() else []


def _leaves(part: Message) -> Iterator[Message]:
    """A forwarded message is one leaf."""
    if part.is_multipart() and part.get_content_maintype() == "multipart":
        for child in _children(part):
            yield from _leaves(child)
    else:
        yield part


def _text(part: Message) -> list[Section]:
    if part.is_multipart():
        return _text_of_parts(part) if part.get_content_maintype() == "multipart" else []
    if _is_attachment(part):
        return []
    if _is_html(part):
        return Prose(_decoded(part)).sections
    is_plain = part.get_content_type() == "text/plain" or part.get_content_maintype() == "multipart"  # No boundary.
    return [Section(text)] if is_plain and (text := _unfolded(part).strip()) else []


def _text_of_parts(whole: Message) -> list[Section]:
    parts = _children(whole)
    if whole.get_content_subtype() == "alternative":
        return next(filter(None, map(_text, reversed(parts))), [])  # The last one is the fullest.
    if whole.get_content_subtype() == "related":
        return next(filter(None, map(_text, parts)), [])  # The others are its pictures and frames.
    return [section for part in parts for section in _text(part)]


def _enclosures(part: Message, message: Message) -> list[Member | Letter]:
    name = _readable(part.get_filename(""), message)
    if part.is_multipart():  # A report on a delivery is a list of messages too, which have only headers.
        letters = (replace(_letter(_unwrapped(each, part)), name=name) for each in _children(part))
        return [each for each in letters if each.envelope.title or each.text or each.enclosures]
    if not _is_attachment(part) or _PLUMBING.fullmatch(part.get_content_type()):
        return []
    body, charset = _payload(part), part.get_content_charset()
    declared_type = part.get_content_type() + (f"; charset={charset}" if charset else "")
    return [Member(name or NO_NAME, len(body), lambda: body, declared_type)]


def _is_shown(part: Message, content_ids: set[str]) -> bool:
    """Whether it is a picture in the text, such as the logo under a signature."""
    if part.get_content_maintype() != "image" or "Content-ID" not in part:
        return False
    return part["Content-ID"].strip("<>") in content_ids or not part.get_filename()


def _is_html(part: Message) -> bool:
    return part.get_content_type() == "text/html"


def _unwrapped(forwarded: Message, wrapper: Message) -> Message:
    """The parser takes a forwarded message that is in base64 for one without headers."""
    if forwarded.keys() or wrapper.get("Content-Transfer-Encoding", "").lower() != "base64":
        return forwarded
    forwarded["Content-Transfer-Encoding"] = "base64"
    return _parsed(_payload(forwarded))


def _is_attachment(part: Message) -> bool:
    """Some programs mark an attached file as inline."""
    is_text = part.get_content_maintype() in ("text", "multipart")
    return part.get_content_disposition() == "attachment" or bool(part.get_filename()) or not is_text


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _decoded(part: Message) -> str:
    return in_charset(_payload(part), part.get_content_charset())


def _unfolded(part: Message) -> str:
    """In flowed text (RFC 3676), a line that ends in a space goes on in the next. With DelSp, so does its word."""
    text = _decoded(part).replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    return _SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
