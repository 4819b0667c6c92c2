"""An .eml file, which is one message, or an mbox file, which may hold many."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sitedex.document import Document, Download
from sitedex.extract.formats.mail.letter import parts_of_only_letter, parts_under_subject
from sitedex.extract.formats.mail.mime import letter_in
from sitedex.extract.formats.parts import Part, Unread, rejection_for
from sitedex.file_types.mail import is_mail, without_lead_in

# A line that begins with "From ", and the headers after it. A header may not begin like that line.
_CANDIDATE = re.compile(rb"^From ([^\n]*)\n(?:[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*+)++", re.MULTILINE)
# What mail programs write after "From ": a sender and a time, or at most a sender.
_ENVELOPE = re.compile(rb".{1,200} \d\d:\d\d.{1,31}|(?:-|\S{1,200}@\S{1,200})?\s*")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
# Thunderbird sets the bit 8 on a deleted message, and keeps it until the folder is compacted.
_DELETED = re.compile(rb"^X-Mozilla-Status: [0-9a-f]{3}[89a-f]\s", re.MULTILINE | re.IGNORECASE)


def unpack(download: Download, document: Document) -> Iterator[Part]:
    body = without_lead_in(download.body)
    sources = _messages(body) if body.startswith(b"From ") else [body]
    if len(sources) == 1:
        yield from parts_of_only_letter(letter_in(sources[0]), document)
        return
    for number, source in enumerate(sources, 1):
        try:
            yield from parts_under_subject(letter_in(source))
        except Exception as error:  # noqa: BLE001 - parsers raise anything at all on damaged input.
            yield Unread(f"message {number:,}", rejection_for(error))


def _messages(mailbox: bytes) -> list[bytes]:
    """Not every program escapes a line of text that begins with "From ", so such a line alone parts nothing."""
    starts = {0: False}  # Whether the message that starts there is deleted.
    for found in _CANDIDATE.finditer(mailbox):
        if _ENVELOPE.fullmatch(found[1]) or is_mail(found[0], is_declared=False):
            starts[found.start()] = bool(_DELETED.search(found[0]))
    spans = pairwise([*starts, len(mailbox)])
    return [_ESCAPED_FROM.sub(rb"\1", mailbox[start:end]) for start, end in spans if not starts[start]]
