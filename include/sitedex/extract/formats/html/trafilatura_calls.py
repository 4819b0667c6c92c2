"""The calls of trafilatura. It is slow to import, and the pages of many sites never need it."""

from functools import cache
from types import ModuleType

from sitedex.sandbox.child import deadline_paused


def trafilatura_text(html: str, *, quick: bool) -> str:
    options = {"fast": True, "favor_recall": True, "include_comments": False} if quick else {}
    return _trafilatura().extract(html, **options) or ""


def trafilatura_byline(html: str, url: str) -> tuple[str | None, str | None]:
    """The author and the date. The extensive search for a date takes long, and is often wrong."""
    found = _trafilatura().extract_metadata(html, default_url=url, extensive=False)
    return found.author, found.date


@cache
def _trafilatura() -> ModuleType:
    with deadline_paused():
        import trafilatura

    return trafilatura
