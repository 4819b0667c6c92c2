"""What a bundle is made of. A bundle is a file that holds other files: an archive, a message or a mailbox."""

from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from sitedex.document import Document, Download, Section
from sitedex.errors import UsageError
from sitedex.extract.finishing import MAX_TRAIL
from sitedex.extract.formats.html.prose import Prose
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import deadline_paused

Trail = tuple[str, ...]  # The names and subjects that lead to a part, outermost first.


class Member(NamedTuple):
    """A file in an archive, or an attachment."""

    name: str
    size: int
    body: Callable[[], bytes]  # Gives at most `size` bytes.
    declared_type: str | None = None
    subject: str = ""  # Of its message, if that is one of several in the file.


class Unread(NamedTuple):
    name: str
    rejection: Rejected


Part = Section | Member | Unread


@cache
def unpacker_in(module: str) -> Callable[[Download, Document], Iterable[Part]]:
    """An unpacker gives a bundle's parts in order, and may fill in the document's properties."""
    with deadline_paused():
        unpack: Callable[[Download, Document], Iterable[Part]] = import_module(f"{__package__}.{module}").unpack
    return unpack


def _under(trail: Trail, section: Section) -> Section:
    """The section as a part of a bundle. Its anchor would mean nothing on the bundle's URL."""
    headings = [*trail, *section.headings]
    if len(headings) > MAX_TRAIL:
        headings = [headings[0], *headings[1 - MAX_TRAIL :]]
    return replace(section, anchor=None, headings=headings)


def headed(trail: Trail, facts: list[str], sections: list[Section]) -> list[Section]:
    """The sections of a member or a message, after its name, which ends the trail, and some lines about it."""
    lines = "".join(f"<p>{escape(fact)}</p>" for fact in facts)
    opening = Prose(f"<h1>{escape(trail[-1])}</h1>{lines}").sections
    untitled = opening + sections[:1] if sections and not sections[0].headings else opening
    text = "\n".join(each.text for each in untitled)
    markdown = "\n\n".join(each.markdown or each.text for each in untitled)
    rest = sections[len(untitled) - len(opening) :]
    return [_under(trail, each) for each in [Section(text, markdown=markdown), *rest]]


def rejection_for(error: Exception) -> Rejected:
    """What an error means for the one part that raised it. A fault of the installation is raised again."""
    if isinstance(error, UsageError | ImportError):
        raise error
    if isinstance(error, Rejected):
        return error.with_traceback(None)  # The traceback would keep the part's bytes in memory.
    return Rejected(Reason.PARSER_MEMORY if isinstance(error, MemoryError) else Reason.DAMAGED)
