"""Outlook's .msg files, through python-oxmsg.

Only its lower layer is used. Its `Message` reads no forwarded message, and raises on an unknown code page or one wrong
byte.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO

from compressed_rtf import decompress
from olefile import OleFileIO
from oxmsg.domain import constants as tags
from oxmsg.domain.encodings import encoding_from_codepage
from oxmsg.domain.model import ATTACH_HDR_OFFSET, MSG_HDR_OFFSET, UnrecognizedCodePageError, UnsupportedEncodingError
from oxmsg.storage import Storage

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Section
from sitedex.extract.formats import reader_in
from sitedex.extract.formats.html.prose import Prose
from sitedex.extract.formats.mail.letter import NO_NAME, Letter, parts_of_only_letter
from sitedex.extract.formats.mail.mime import in_charset, letter_in
from sitedex.extract.formats.parts import Member, Part
from sitedex.extract.formats.properties import Properties
from sitedex.file_types.formats import FORMATS
from sitedex.reasons import Reason, Rejected

_PROPERTY = struct.Struct("<HH4xQ")  # Its type, its tag, and its value if that is a number or a time.
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
_FORWARDED = "__substg1.0_3701000D"
_FORWARDED_HDR_OFFSET = 24
_SHOWN_IN_THE_TEXT = 4  # One of an attachment's flags.
_RIGHTS_MANAGED = "message.rpmsg"


def unpack(download: Download, document: Document) -> Iterator[Part]:
    ole = OleFileIO(BytesIO(download.body))
    if sum(entry.size for entry in ole.direntries[1:] if entry) > len(download.body):
        raise Rejected(Reason.DAMAGED, "its streams overlap")
    return parts_of_only_letter(_letter(_Item(Storage.from_ole(ole), MSG_HDR_OFFSET)), document)


class _Item:
    """A message or an attachment. One without a code page has that of the item that holds it."""

    def __init__(self, storage: Storage, header_length: int, charset: str | None = None) -> None:
        self.storage = storage
        table = storage.properties_stream_bytes[header_length:]
        rows = _PROPERTY.iter_unpack(table[: len(table) - len(table) % _PROPERTY.size])
        self.numbers: dict[int, int] = {
            tag: value if kind == tags.PTYP_TIME else value & 0xFFFFFFFF for kind, tag, value in rows
        }
        self.internet_charset = self._charset(tags.PID_INTERNET_CODEPAGE)
        # Mail may have travelled as UTF-8 and be stored otherwise. Without a charset, the bytes decide.
        fallback = None if self.internet_charset == "utf-8" else self.internet_charset
        self.charset = self._charset(tags.PID_MESSAGE_CODEPAGE) or charset or fallback

    def stream(self, tag: int, kind: int = tags.PTYP_BINARY) -> bytes:
        with suppress(KeyError):
            return self.storage.property_stream_bytes(tag, kind)
        return b""

    def string(self, *candidates: int) -> str:
        """The first that is not empty."""
        for tag in candidates:
            wide = self.stream(tag, tags.PTYP_STRING).decode("utf-16-le", "replace")
            if text := (wide or in_charset(self.stream(tag, tags.PTYP_STRING8), self.charset)).strip("\0 \r\n"):
                return text
        return ""

    def _charset(self, tag: int) -> str | None:
        with suppress(KeyError, UnrecognizedCodePageError, UnsupportedEncodingError):
            return encoding_from_codepage(self.numbers[tag])
        return None


def _letter(message: _Item) -> Letter:
    attachments = [
        _Item(each, ATTACH_HDR_OFFSET, message.charset) for each in message.storage.iter_attachment_storages()
    ]
    envelope, kind = _envelope(message), message.string(tags.PID_MESSAGE_CLASS).lower()
    if kind.endswith(".smime.multipartsigned") and attachments:  # Its one attachment is the whole message, in MIME.
        signed = letter_in(attachments[0].stream(tags.PID_ATTACH_DATA_BINARY))
        return Letter(envelope, signed.text, signed.enclosures)
    if kind.endswith(".smime") or any(_name(each) == _RIGHTS_MANAGED for each in attachments):
        return Letter(envelope, is_encrypted=True)
    html = message.string(tags.PID_HTML) or in_charset(message.stream(tags.PID_HTML), message.internet_charset)
    enclosures = [_enclosure(each) for each in attachments if not _is_shown_in_the_text(each, html)]
    return Letter(envelope, Prose(html).sections or _other_text(message), enclosures)


def _envelope(message: _Item) -> Properties:
    name = message.string(tags.PID_SENT_REPRESENTING_NAME, tags.PID_SENDER_NAME)
    address = message.string(
        tags.PID_SENT_REPRESENTING_EMAIL_ADDRESS, tags.PID_SENDER_EMAIL_ADDRESS, tags.PID_SENDER_SMTP_ADDRESS
    )
    if "@" not in address:  # Exchange's own addresses tell a reader nothing.
        is_own = name == message.string(tags.PID_SENDER_NAME)  # Else it was sent on another's behalf.
        address = message.string(tags.PID_SENDER_SMTP_ADDRESS) if is_own else ""
    date = ""
    with suppress(OverflowError):
        if sent := message.numbers.get(tags.PID_CLIENT_SUBMIT_TIME):
            date = format_datetime(_EPOCH + timedelta(microseconds=sent // 10))
    sender = f"{name} <{address}>" if name and address and name != address else name or address
    return Properties(title=message.string(tags.PID_SUBJECT), author=sender, date=date)


def _other_text(message: _Item) -> list[Section]:
    if plain := message.string(tags.PID_BODY):
        return [Section(plain.replace("\r\n", "\n"))]
    text = Document(content_type="text/rtf", file_type="rtf")
    if packed := message.stream(tags.PID_RTF_COMPRESSED):
        reader_in(FORMATS[text.content_type].module)(Download("", decompress(packed)), ExtractSettings(), text)
    return text.sections


def _is_shown_in_the_text(attachment: _Item, html: str) -> bool:
    """Such as the logo under a signature. In a text in RTF, that is an embedded object, which has no file's bytes."""
    content_id = attachment.string(tags.PID_ATTACH_CONTENT_ID)
    is_flagged = attachment.numbers.get(tags.PID_ATTACH_FLAGS, 0) & _SHOWN_IN_THE_TEXT
    if content_id and (is_flagged or f"cid:{content_id}" in html):
        return True
    return not (attachment.stream(tags.PID_ATTACH_DATA_BINARY) or _forwarded(attachment))


def _forwarded(attachment: _Item) -> Storage | None:
    """An object that is embedded in the text, such as a picture, has the same name, but no properties."""
    inner = (each for each in attachment.storage.storages if each.name == _FORWARDED)
    return next((each for each in inner if any(s.name == "__properties_version1.0" for s in each.streams)), None)


def _enclosure(attachment: _Item) -> Member | Letter:
    if forwarded := _forwarded(attachment):
        return _letter(_Item(forwarded, _FORWARDED_HDR_OFFSET, attachment.charset))
    body = attachment.stream(tags.PID_ATTACH_DATA_BINARY)
    return Member(_name(attachment), len(body), lambda: body, attachment.string(tags.PID_ATTACH_MIME_TAG) or None)


def _name(attachment: _Item) -> str:
    return attachment.string(tags.PID_ATTACH_LONG_FILENAME, tags.PID_ATTACH_FILENAME, tags.PID_DISPLAY_NAME) or NO_NAME
