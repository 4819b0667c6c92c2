"""Saved e-mail: one message, or several in an mbox file. Attachments are named, but not read."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Section
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.properties import Properties, describe
from sitedex.file_types.mail import without_lead_in
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import decode

_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_MBOX_SEPARATOR = re.compile(rb"^(?=From [^\r\n]{1,200} \d\d:\d\d[^\r\n]{1,30}\r?\n[!-9;-~]+:)", re.MULTILINE)
_SOFT_BREAK = re.compile(r"(?<!\n--) \n(?!\n)>* ?")  # The line before a signature ends in a space too.
_ENVELOPE = ("Subject", "From", "Date")


def read(download: Download, settings: ExtractSettings, document: Document) -> None:
    body = without_lead_in(download.body)
    sources = filter(None, _MBOX_SEPARATOR.split(body)) if body.startswith(b"From ") else [body]
    messages = [message_from_bytes(source, EmailMessage, policy=policy.default) for source in sources]
    if len(messages) == 1:
        _read_single(messages[0], document)
    else:
        document.sections = [Section(_quoted(each), None, [_header(each, "Subject")]) for each in messages]
    names = [part.get_filename() for message in messages for part in message.walk() if _is_attachment(part)]
    document.metadata["attachments"] = "; ".join(dict.fromkeys(filter(None, names)))


def _read_single(message: EmailMessage, document: Document) -> None:
    if message.get_content_type() in _ENCRYPTED_TYPES:
        raise Rejected(Reason.ENCRYPTED)
    properties = Properties(
        title=_header(message, "Subject"),
        author=_header(message, "From"),
        date=_header(message, "Date"),
        keywords=_header(message, "Keywords"),
        language=_header(message, "Content-Language"),
    )
    describe(document, properties)
    document.content = _text(message)


def _header(message: EmailMessage, name: str) -> str:
    return str(message.get(name, ""))


def _quoted(message: EmailMessage) -> str:
    """A message inside a document, below its subject, sender and date."""
    return "\n".join(filter(None, [*(_header(message, name) for name in _ENVELOPE), _text(message)]))


def _text(part: EmailMessage) -> str:
    if part.get_content_maintype() == "message" and part.is_multipart():
        return "\n".join(map(_quoted, _children(part)))
    if part.get_content_type() == "multipart/alternative":
        return next(filter(None, map(_text, reversed(list(_children(part))))), "")  # The last one is the fullest.
    if part.get_content_type() == "multipart/related":
        return next(filter(None, map(_text, _children(part))), "")  # The others are its pictures and frames.
    if part.is_multipart():
        return "\n".join(filter(None, map(_text, _children(part))))
    if _is_attachment(part):
        return ""
    if part.get_content_type() == "text/html":
        return "\n".join(section.text for section in Prose(_decoded(part)).sections)
    return _unfolded(part).strip() if part.get_content_type() == "text/plain" else ""


def _children(part: EmailMessage) -> Iterator[EmailMessage]:
    return (child for child in part.get_payload() if isinstance(child, EmailMessage))


def _is_attachment(part: EmailMessage) -> bool:
    """Apple Mail marks an attached document as inline."""
    return part.is_attachment() or part.get_content_maintype() == "application"


def _decoded(part: EmailMessage) -> str:
    payload = part.get_payload(decode=True)
    return decode(payload, _header(part, "Content-Type")) if isinstance(payload, bytes) else ""


def _unfolded(part: EmailMessage) -> str:
    """In flowed text (RFC 3676), a line that ends in a space goes on in the next. With DelSp, so does its word."""
    text = _decoded(part).replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    return _SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
