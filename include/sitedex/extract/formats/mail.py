"""Saved e-mail: one message, or several in an mbox file. Attachments are named, but not read."""

import re
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Section
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.properties import Properties, describe
from sitedex.file_types.mail import without_lead_in
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import decode

_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_MBOX_SEPARATOR = re.compile(rb"^(?=From [^\r\n]{1,200} \d\d:\d\d[^\r\n]{1,30}\r?\n[!-9;-~]+:)", re.MULTILINE)
_SOFT_BREAK = re.compile(r"(?<!\n--) \n(?!\n)>* ?")  # The line before a signature ends in a space too.
_ENVELOPE = ("Subject", "From", "Date")
_ENCODED_WORDS = re.compile(r"{0}(?:\s*{0})*".format(r"=\?[\w.:*-]+\?[bq]\?[ ->@-~]*\?="), re.IGNORECASE | re.ASCII)
_QUOTED_NAME = re.compile(r'\A"([^",]*)"')


class _AsWritten(Compat32):
    """Leaves headers unparsed. The newer policy raises on a malformed address, and lacks the web's charset names."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return " ".join(value.split())


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    body = without_lead_in(download.body)
    sources = filter(None, _MBOX_SEPARATOR.split(body)) if body.startswith(b"From ") else [body]
    messages = list(map(_parsed, sources))
    if len(messages) == 1:
        _read_single(messages[0], document)
    else:
        document.sections = [Section(_quoted(each), None, [_header(each, "Subject")]) for each in messages]
    names = [
        _readable(part.get_filename(""), each) for each in messages for part in each.walk() if _is_attachment(part)
    ]
    document.metadata["attachments"] = "; ".join(dict.fromkeys(filter(None, names)))


def _parsed(source: bytes) -> Message:
    return message_from_bytes(source, policy=_AsWritten())


def _read_single(message: Message, document: Document) -> None:
    if message.get_content_type() in _ENCRYPTED_TYPES:
        raise Rejected(Reason.ENCRYPTED)
    properties = Properties(
        title=_header(message, "Subject"),
        author=_QUOTED_NAME.sub(r"\1", _header(message, "From")),
        date=_header(message, "Date"),
        keywords=_header(message, "Keywords"),
        language=_header(message, "Content-Language"),
    )
    describe(document, properties)
    document.content = _text(message)


def _header(message: Message, name: str) -> str:
    return _readable(message.get(name, ""), message)


def _readable(header: str, message: Message) -> str:
    """Raw bytes in a header are UTF-8 (RFC 6532), or in older mail have the charset of its text."""
    raw = header.encode(errors="surrogateescape")
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = _in_charset(raw, next(filter(None, message.get_charsets()), None))
    return _ENCODED_WORDS.sub(_decoded_words, text)


def _decoded_words(words: re.Match[str]) -> str:
    try:
        return "".join(_in_charset(*each) for each in decode_header(words[0]))
    except HeaderParseError:
        return words[0]


def _in_charset(raw: bytes, charset: str | None) -> str:
    return decode(raw, f"text/plain; charset={charset}" if charset else None)


def _quoted(message: Message) -> str:
    """A message inside a document, below its subject, sender and date."""
    return "\n".join(filter(None, [*(_header(message, name) for name in _ENVELOPE), _text(message)]))


def _text(part: Message) -> str:
    if part.is_multipart():
        return _text_of_parts(part)
    if _is_attachment(part):
        return ""
    if part.get_content_type() == "text/html":
        return "\n".join(section.text for section in Prose(_decoded(part)).sections)
    has_lost_its_boundary = part.get_content_maintype() == "multipart"
    return _unfolded(part).strip() if part.get_content_type() == "text/plain" or has_lost_its_boundary else ""


def _text_of_parts(whole: Message) -> str:
    parts = [part for part in whole.get_payload() if isinstance(part, Message)]
    if whole.get_content_maintype() == "message":
        return "\n".join(_quoted(_unwrapped(part, whole)) for part in parts)
    if whole.get_content_subtype() == "alternative":
        return next(filter(None, map(_text, reversed(parts))), "")  # The last one is the fullest.
    if whole.get_content_subtype() == "related":
        return next(filter(None, map(_text, parts)), "")  # The others are its pictures and frames.
    return "\n".join(filter(None, map(_text, parts)))


def _unwrapped(forwarded: Message, wrapper: Message) -> Message:
    """The parser takes a forwarded message that is in base64 for one without headers."""
    if forwarded.keys() or wrapper.get("Content-Transfer-Encoding", "").lower() != "base64":
        return forwarded
    forwarded["Content-Transfer-Encoding"] = "base64"
    return _parsed(_payload(forwarded))


def _is_attachment(part: Message) -> bool:
    """Apple Mail marks an attached document as inline."""
    return part.get_content_disposition() == "attachment" or part.get_content_maintype() == "application"


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _decoded(part: Message) -> str:
    return _in_charset(_payload(part), part.get_content_charset())


def _unfolded(part: Message) -> str:
    """In flowed text (RFC 3676), a line that ends in a space goes on in the next. With DelSp, so does its word."""
    text = _decoded(part).replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    return _SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
