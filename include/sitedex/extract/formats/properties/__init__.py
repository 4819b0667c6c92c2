"""A file's title, author and other properties. Each module here reads one metadata standard."""

import re
from collections.abc import Iterable

from msgspec import Struct

from sitedex.document import Document
from sitedex.extract.formats.dates import parse_date
from sitedex.extract.formats.positions import Position

# What programs write when the author gave no title.
_PLACEHOLDER_TITLE = re.compile(
    r"untitled([ -](document|presentation|spreadsheet))?[ -]?\d*|\(anonymous\)|unknown( title)?|powerpoint presentation"
    r"|(document|presentation|book|slide) ?\d|microsoft (word|powerpoint) - (.*\.\w{3,4}|document\d+)",
    re.IGNORECASE,
)


class Properties(Struct, kw_only=True):
    title: str = ""
    description: str = ""
    subject: str = ""
    keywords: str = ""  # With commas or semicolons between them.
    author: str = ""
    date: str = ""
    language: str = ""
    camera_make: str = ""
    camera_model: str = ""
    position: Position | None = None


def describe(document: Document, *sources: Properties) -> None:
    """Gives each field the value of the first source that has one."""
    document.title = _first(
        source.title for source in sources if not _PLACEHOLDER_TITLE.fullmatch(source.title.strip())
    )
    subject = _first(source.subject for source in sources)
    document.description = _first(source.description for source in sources) or subject
    document.keywords = split_keywords(_first(source.keywords for source in sources) or "")
    document.author = _first(source.author for source in sources)
    document.published_at = next(filter(None, (parse_date(source.date) for source in sources)), None)
    document.language = _first(source.language for source in sources)
    document.latitude, document.longitude = next((each.position for each in sources if each.position), (None, None))
    facts = {
        "subject": subject if subject != document.description else None,
        "camera_make": _first(source.camera_make for source in sources),
        "camera_model": _first(source.camera_model for source in sources),
    }
    document.metadata |= {name: value for name, value in facts.items() if value}


def split_keywords(text: str) -> list[str]:
    keywords: dict[str, str] = {}
    for keyword in filter(None, map(str.strip, re.split("[,;，、]", text))):
        keywords.setdefault(keyword.casefold(), keyword)
    return list(keywords.values())


def _first(values: Iterable[str]) -> str | None:
    return next(filter(None, (value.strip("\0 \t\r\n") for value in values)), None)
