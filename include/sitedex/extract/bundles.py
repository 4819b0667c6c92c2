"""Reads an archive, a message or a mailbox as one document. A member that fails costs only itself."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sitedex.config import ExtractSettings
from sitedex.document import Document, Download, Section
from sitedex.extract.finishing import LIMITS, within_limits
from sitedex.extract.formats import zip_members
from sitedex.extract.formats.archive import MAX_EXPANDED_BYTES
from sitedex.extract.formats.parts import Member, Part, Trail, Unread, headed, rejection_for, unpacker_in
from sitedex.extract.member_rules import MemberRules, member_address, member_path
from sitedex.extract.single_file import blank_document, read_single_file
from sitedex.fetch.scan.page import page_directives
from sitedex.file_types.formats import BUNDLE_TYPES, FORMATS
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import time_limit
from sitedex.sandbox.nesting import call_in_own_child
from sitedex.text.encoding import one_line, storable

# For a document, with all the bundles inside it.
MAX_DEPTH = 4
MAX_MEMBERS = 10_000
MAX_TIMEOUTS, MAX_TIMEOUTS_WITH_OCR = 5, 50  # Its time, in multiples of parser_timeout.

_MAX_NAMED = 10  # Members in each of the lineage's lists.
_MAX_NOTE_LENGTH = 200
_LEFT_OUT = (Reason.EXCLUDED, Reason.NOINDEX, Reason.EMPTY)  # These would be untrue of the bundle itself.
# The lineage names the gravest first, and a bundle without any text takes that one's reason. Other reasons have 0.
_GRAVITY = {Reason.ENCRYPTED: -1, Reason.UNSUPPORTED_TYPE: 1} | dict.fromkeys(_LEFT_OUT, 2)


class _Place(NamedTuple):
    """Where a bundle is, in the document."""

    address: str
    trail: Trail = ()
    depth: int = 1

    def inside(self, member: Member) -> "_Place":
        return _Place(member_address(self.address, member.name), (*self.trail, member.name), self.depth + 1)


class BundleReader:
    """One for each document."""

    def __init__(self, settings: ExtractSettings, ocr_languages: tuple[str, ...], rules: MemberRules) -> None:
        # content_selector and the fields describe the site's own pages, which a page in a bundle need not resemble.
        self._settings = settings.model_copy(update={"content_selector": None, "fields": {}})
        self._ocr_languages, self._rules = ocr_languages, rules
        self._members_left, self._bytes_left, self._text_left = MAX_MEMBERS, MAX_EXPANDED_BYTES, LIMITS["content"]
        timeout = time_limit()
        self._deadline = timeout and time.monotonic() + timeout * (
            MAX_TIMEOUTS_WITH_OCR if ocr_languages else MAX_TIMEOUTS
        )
        self._unread: list[Unread] = []
        self._notes: list[str] = []
        self._is_cut = False

    def read(self, download: Download, document: Document) -> None:
        names = self._read_bundle(download, document, _Place(download.url))
        if document.file_type != "zip":
            document.metadata["attachments"] = "; ".join(dict.fromkeys(names))
        self._unread.sort(key=lambda each: _GRAVITY.get(each.rejection.reason, 0))
        document.truncation, document.is_cut = self._summary(), self._is_cut
        if self._unread and not (document.sections or document.title):
            gravest = self._unread[0].rejection.reason
            raise Rejected(Reason.NO_TEXT if gravest in _LEFT_OUT else gravest, document.truncation)

    def _read_bundle(self, download: Download, document: Document, place: _Place) -> list[str]:
        """Adds its text to the document, and returns the names of its members."""
        parts = list(self._wanted_parts(download, document, place))
        members = [part for part in parts if isinstance(part, Member)]
        if refusal := self._reserve(members):
            self._is_cut = True
            if len(members) == len(parts) and not document.title:
                raise refusal
            self._unread.append(Unread(f"{len(members):,} attachments", refusal))
            parts = [part for part in parts if not isinstance(part, Member)]
        for part in self._without_bombs(parts, place):
            if isinstance(part, Section):
                document.sections.append(part)
                document.headings += part.headings[-1:]
                self._text_left -= len(part.text)
            elif isinstance(part, Unread):
                self._unread.append(part._replace(name=_path(place.trail, part.name)))
            else:
                self._add_member(part, document, place)
        return [member.name for member in members]

    def _wanted_parts(self, download: Download, document: Document, place: _Place) -> Iterator[Part]:
        """A long mailbox is parsed only up to the limit on text."""
        length = 0
        for part in unpacker_in(FORMATS[document.content_type].module)(download, document):
            if wanted := self._if_wanted(part, place) if isinstance(part, Member) else part:
                yield wanted
            if isinstance(part, Section) and (length := length + len(part.text)) > self._text_left:
                self._is_cut = True
                return

    def _if_wanted(self, part: Member, place: _Place) -> Member | Unread | None:
        if (path := member_path(storable(part.name))) is None:
            return None
        if self._rules.excludes(member_address(place.address, path)):
            return Unread(path, Rejected(Reason.EXCLUDED))
        if part.size > self._rules.max_bytes:
            return Unread(path, Rejected(Reason.TOO_LARGE, f"more than {self._rules.max_bytes:,} bytes"))
        return part._replace(name=path)

    def _reserve(self, members: list[Member]) -> Rejected | None:
        """Counts the members against the limits before any is unpacked. Returns the refusal, if they do not fit."""
        if refusal := self._excess(members):
            return refusal
        self._members_left -= len(members)
        self._bytes_left -= sum(member.size for member in members)
        return None

    def _excess(self, members: Iterable[Member], shares: int = 1) -> Rejected | None:
        """The refusal, if they do not fit into one share of what the limits leave."""
        size = 0
        for count, member in enumerate(members, 1):
            size += member.size
            if count * shares > self._members_left:
                return Rejected(Reason.TOO_LARGE, f"more than {MAX_MEMBERS:,} members")
            if size * shares > self._bytes_left:
                return Rejected(Reason.TOO_LARGE, f"it expands to more than {MAX_EXPANDED_BYTES // 1_000_000} MB")
        return None

    def _without_bombs(self, parts: list[Part], place: _Place) -> Iterator[Part]:
        """Listing is far quicker than reading. If the inner archives cannot all fit, each gets an equal share."""
        archives = [part for part in parts if isinstance(part, Member) and _is_archive(part)]
        do_all_fit = not self._excess(inner for each in archives for inner in self._listed(each, place))
        for part in parts:
            if do_all_fit or not (isinstance(part, Member) and _is_archive(part)):
                yield part
            elif refusal := self._excess(self._listed(part, place), len(archives)):
                self._is_cut = True
                yield Unread(part.name, refusal)
            else:
                yield part

    def _listed(self, archive: Member, place: _Place) -> Iterator[Member]:
        """The wanted members of an inner archive, and those of the archives in it."""
        inner = place.inside(archive)
        if inner.depth > MAX_DEPTH:
            return
        with suppress(Exception):  # Reading it will tell what is wrong.
            for part in zip_members.members_of(archive.body()):
                if isinstance(member := self._if_wanted(part, inner), Member):
                    yield member
                    if _is_archive(member):
                        yield from self._listed(member, inner)

    def _add_member(self, member: Member, document: Document, place: _Place) -> None:
        path = _path(place.trail, member.name)
        try:
            found = self._read_member(member, place.inside(member))
        except Exception as error:  # noqa: BLE001 - parsers raise anything at all on damaged input.
            self._unread.append(Unread(path, rejection_for(error)))
            return
        # A photo that says nothing is found by its name. A message has that among its properties.
        if found.sections or _facts(found) or (found.metadata and document.file_type == "zip"):
            origin = [f"Attached to: {member.subject}"] if member.subject else []
            document.sections += headed((member.name,), origin + _facts(found), found.sections)
            document.headings += [member.name, *found.headings]
            document.margins += filter(None, [found.description, *found.keywords, *found.margins])
        self._notes += [f"{path}: {note}" for note in (found.ocr_note, found.truncation) if note]
        self._is_cut |= found.is_cut

    def _read_member(self, member: Member, place: _Place) -> Document:
        self._check_room()
        if _is_archive(member):
            _check_depth(place)
        # The made-up scheme keeps a relative link from becoming a link to the site.
        download = Download(member_address("member://", member.name), member.body(), member.declared_type)
        found = call_in_own_child(_read_if_single, download, self._settings, self._ocr_languages, self._rules)
        if found.content_type not in BUNDLE_TYPES:
            self._text_left -= sum(map(len, [found.content, *_facts(found), *found.margins]))
        else:
            _check_depth(place)
            self._read_bundle(download, found, place)
        return found

    def _check_room(self) -> None:
        if self._text_left < 0:
            self._is_cut = True
            raise Rejected(Reason.TOO_LARGE, "the document's text is at its limit")
        if self._deadline and time.monotonic() > self._deadline:
            self._is_cut = True
            raise Rejected(Reason.PARSER_TIMEOUT, "the document's time is up")

    def _summary(self) -> str | None:
        """For the lineage."""
        unread = [f"{one_line(name, 100)} ({', '.join(filter(None, each.args))})" for name, each in self._unread]
        notes = [one_line(note, _MAX_NOTE_LENGTH) for note in self._notes]
        lists = [f"not read: {_first_few(unread, ', ')}" if unread else "", _first_few(notes, "; ")]
        return "; ".join(filter(None, lists)) or None


def _read_if_single(
    download: Download, settings: ExtractSettings, ocr_languages: tuple[str, ...], rules: MemberRules
) -> Document:
    """A bundle gets only its types, because the caller keeps count of the limits."""
    document = blank_document(download)
    if document.content_type in BUNDLE_TYPES:
        return document
    if document.file_type == "html" and rules.robots_name and "noindex" in page_directives(download, rules.robots_name):
        raise Rejected(Reason.NOINDEX)
    read_single_file(download, settings, document, ocr_languages)
    document.links = []
    return within_limits(document)


def _is_archive(member: Member) -> bool:
    """By its name, which costs no unpacking. One under another name meets the limits while it is read."""
    return member.name.lower().endswith(".zip")


def _check_depth(place: _Place) -> None:
    if place.depth > MAX_DEPTH:
        raise Rejected(Reason.TOO_LARGE, f"more than {MAX_DEPTH} levels deep")


def _facts(member: Document) -> list[str]:
    """The lines below a member's name: its title, a photo's caption, and a message's sender and date."""
    facts = [member.title] if member.sections else [member.title, member.description, ", ".join(member.keywords)]
    if member.content_type in BUNDLE_TYPES:
        facts += [member.author, member.published_at.date().isoformat() if member.published_at else None]
    opening = member.sections[0].text.splitlines() if member.sections else []
    return [fact for fact in facts if fact and fact not in opening]


def _path(trail: Trail, name: str) -> str:
    return "/".join([*trail, name])


def _first_few(items: list[str], separator: str) -> str:
    more = len(items) - _MAX_NAMED
    return separator.join(items[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
