"""The last step for every format: applies the limits, finds the language, resolves links and fills in a title."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from sitedex.config import MAX_LINKS_ON_A_PAGE
from sitedex.document import Document, Download, Link, Section
from sitedex.extract.language import language_of
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line, storable
from sitedex.urls import name_of, normalise, route_of

# In characters. The limit of a list is on the sum of its items.
LIMITS = {
    "title": 1_000,
    "author": 1_000,
    "description": 5_000,
    "keywords": 2_000,
    "metadata": 1_000,  # For each value.
    "field": 5_000,  # For each one.
    "headings": 100_000,
    "margins": 500_000,
    "content": 5_000_000,
    "markdown": 10_000_000,
}
MAX_SECTIONS = 10_000  # The last one takes the rest of the text.
MAX_TRAIL = 8  # Headings that lead to a section; the innermost ones are kept.
_MAX_HEADING_LENGTH = 200
_MAX_ANCHOR_LENGTH = 300


def finish(document: Document, download: Download) -> Document:
    document = within_limits(document)
    text = "\n".join(filter(None, [document.title, document.description, document.content]))
    if not (text or document.keywords or document.metadata or document.margins or document.latitude is not None):
        raise Rejected(Reason.NO_TEXT)
    links = _web_links(document.links, download.url)
    link_text = one_line(download.link_text or "", LIMITS["title"])
    return replace(
        document,
        title=document.title or link_text or name_of(download.url),
        is_titled_by_link=bool(link_text) and not document.title,
        sections=_linkable(document.sections, download.url),
        language=language_of(text, declared=document.language),
        links=links[:MAX_LINKS_ON_A_PAGE],
        has_more_links=len(links) > MAX_LINKS_ON_A_PAGE,
    )


def within_limits(document: Document) -> Document:
    """With storable texts, each cut to its limit. `truncation` tells of the cuts."""
    limiter = _Limiter()
    document = replace(
        document,
        title=limiter.line("title", document.title),
        author=limiter.line("author", document.author),
        description=limiter.line("description", document.description),
        keywords=limiter.lines("keywords", document.keywords),
        metadata={key: line for key, value in document.metadata.items() if (line := limiter.line("metadata", value))},
        fields={name: kept for name, value in document.fields.items() if (kept := limiter.field(value))},
        headings=limiter.lines("headings", document.headings),
        margins=limiter.lines("margins", document.margins),
        sections=limiter.sections(document.sections),
    )
    truncation = "; ".join(filter(None, [document.truncation, *limiter.notes.values()])) or None
    return replace(document, truncation=truncation, is_cut=document.is_cut or "content" in limiter.notes)


def _web_links(links: Iterable[Link], base: str) -> list[Link]:
    """Each http or https URL once, with its first text. No document can lead to a local file."""
    texts: dict[str, str] = {}
    for link in links:
        reference = storable(link.url).partition("#")[0].strip()
        if reference and (url := normalise(reference, base)) and not texts.get(url):
            texts[url] = one_line(link.text, LIMITS["title"])
    return [Link(url, text) for url, text in texts.items()]


class _Limiter:
    """Cuts fields to their limits, and notes which it cut."""

    def __init__(self) -> None:
        self.notes: dict[str, str] = {}

    def cut(self, field: str, text: str) -> str:
        limit = LIMITS[field]
        if len(text) > limit:
            self.notes[field] = f"{field} cut at {limit:,} characters"
        return text[:limit].rstrip()

    def line(self, field: str, text: str | None) -> str | None:
        return self.cut(field, _folded(text or "")) or None

    def lines(self, field: str, texts: Iterable[str]) -> list[str]:
        distinct = dict.fromkeys(filter(None, map(_folded, texts)))
        return self.cut(field, "\n".join(distinct)).splitlines()

    def field(self, value: str | list[str]) -> str | list[str] | None:
        return self.line("field", value) if isinstance(value, str) else self.lines("field", value)

    def sections(self, sections: list[Section]) -> list[Section]:
        if rest := sections[MAX_SECTIONS - 1 :]:
            sections = [*sections[: MAX_SECTIONS - 1], joined(rest) if len(rest) > 1 else rest[0]]
        kept: list[Section] = []
        room, markdown_room = LIMITS["content"], LIMITS["markdown"]
        for section in sections:
            text = storable(section.text).strip("\n" if kept else None).rstrip()
            if len(text) > max(room, 0):
                self.notes["content"] = f"content cut at {LIMITS['content']:,} characters"
            # Markdown cannot be cut just anywhere, so a section that passes a limit keeps only its plain text.
            markdown = (
                storable(section.markdown) if len(text) <= room and len(section.markdown) <= markdown_room else ""
            )
            if text := text[: max(room, 0)].rstrip():
                kept.append(Section(text, _anchor(section.anchor), _trail(section.headings), markdown))
                markdown_room -= len(markdown)
                room -= len(text) + 1
        return kept


def _linkable(sections: list[Section], url: str) -> list[Section]:
    """A URL has one fragment, so that of a single-page app's route leaves no room for an anchor."""
    return [replace(section, anchor=None) for section in sections] if route_of(url) else sections


def joined(sections: list[Section]) -> Section:
    text = "\n".join(each.text for each in sections)
    has_markdown = any(each.markdown for each in sections)
    markdown = "\n\n".join(each.markdown or each.text for each in sections) if has_markdown else ""
    # Only the headings that lead to all of them, so that no text is cited under another's heading or member.
    levels = zip(*(each.headings for each in sections), strict=False)
    headings = [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]
    return replace(sections[0], text=text, headings=headings, markdown=markdown)


def _anchor(fragment: str | None) -> str | None:
    return storable(fragment) if fragment and len(fragment) <= _MAX_ANCHOR_LENGTH else None


def _trail(headings: list[str]) -> list[str]:
    return [line for heading in headings[-MAX_TRAIL:] if (line := one_line(heading, _MAX_HEADING_LENGTH))]


def _folded(text: str) -> str:
    return one_line(text, len(text))
