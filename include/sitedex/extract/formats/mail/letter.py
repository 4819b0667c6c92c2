"""One message, whatever its format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sitedex.document import Document, Section
from sitedex.extract.formats.parts import Member, Part, Trail, Unread, headed
from sitedex.extract.formats.properties import Properties, describe
from sitedex.reasons import Reason, Rejected

NO_SUBJECT = "(no subject)"
NO_NAME = "attachment"

_QUOTED_NAME = re.compile(r'\A"([^",]*)"')


@dataclass
class Letter:
    envelope: Properties  # Its title is the subject, and its author the sender.
    text: list[Section] = field(default_factory=list)
    enclosures: list["Member | Letter"] = field(default_factory=list)  # Attachments and forwarded messages.
    is_encrypted: bool = False
    name: str = ""  # A forwarded message may have a file's name.

    @property
    def sender(self) -> str:
        return _QUOTED_NAME.sub(r"\1", self.envelope.author)


def parts_of_only_letter(letter: Letter, document: Document) -> Iterator[Part]:
    """For a file that is one message. Its envelope describes the document."""
    if letter.is_encrypted:
        raise Rejected(Reason.ENCRYPTED)
    describe(document, Properties(author=letter.sender), letter.envelope)
    yield from letter.text
    yield from _enclosed(letter, ())


def parts_under_subject(letter: Letter, trail: Trail = ()) -> Iterator[Part]:
    """For a message in a mailbox, or in another message."""
    subject = letter.envelope.title.strip() or NO_SUBJECT
    trail = (letter.name, subject) if letter.name else (*trail, subject)
    if letter.is_encrypted:
        yield Unread(trail[-1], Rejected(Reason.ENCRYPTED))
    else:
        yield from headed(trail, [letter.sender, letter.envelope.date], letter.text)
        yield from _enclosed(letter, trail)


def _enclosed(letter: Letter, trail: Trail) -> Iterator[Part]:
    for enclosure in letter.enclosures:
        if isinstance(enclosure, Letter):
            yield from parts_under_subject(enclosure, trail)
        else:
            yield enclosure._replace(subject=trail[-1] if trail else "")
