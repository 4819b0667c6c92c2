"""What a run is asked to do."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Self
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from sitedex import urls
from sitedex.config import Site, web_url
from sitedex.digests import digest
from sitedex.errors import UsageError
from sitedex.sites_file import SitesFile


class Kind(StrEnum):
    CRAWL = auto()
    ADD = auto()
    REINDEX = auto()


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It is stored with its run, so it holds no secret; the settings come from the sites file."""

    site: str
    kind: Kind = Kind.CRAWL
    start_urls: tuple[str, ...] = ()  # Of a site that is not in the sites file.
    urls: tuple[str, ...] = ()  # To add.
    tags: tuple[str, ...] = ()
    allow_deletions: bool = False
    from_stranger: bool = False  # Its URLs came by form or REST, so none of them is trusted.
    is_attended: bool = False  # The command line waits for the run, and starts the next one itself.
    crawl_id: int | None = None  # The crawl that it continues.

    def continuation(self, crawl_id: int) -> Self:
        return replace(self, crawl_id=crawl_id, urls=(), tags=())

    def settings(self, sites_file: SitesFile) -> Site:
        if self.start_urls and self.site in sites_file.sites:
            raise UsageError(f"the sites file has a site {self.site!r} already; crawl that one, or choose another name")
        return sites_file.site_or_default(self.site, self.start_urls)


def checked_urls(texts: Iterable[str]) -> tuple[str, ...]:
    """Each URL once, normalised. One that is no web address refuses them all."""
    try:
        return tuple(dict.fromkeys(map(web_url, texts)))
    except ValueError as error:
        raise UsageError(str(error)) from None


def known_form_of(text: str) -> str:
    """A URL as the tables spell it, to look it up."""
    if url := urls.normalise(text):
        return url
    raise UsageError(f"{text[:100]!r} is not a URL such as https://example.org/page")


def site_name_for(start_urls: Sequence[str]) -> str:
    """One name for each scope, so that crawling another folder of a host leaves the first one's documents alone."""
    folders = sorted({urls.folder_of(url).partition("//")[2].removeprefix("www.") for url in start_urls})
    spelling = unquote(folders[0])
    name = re.sub(r"[^a-z0-9_]+", "-", spelling.lower()).strip("-")
    tells_the_scope = len(folders) == 1 and len(name) <= 80 and spelling.isascii()
    return name if name and tells_the_scope else f"{name[:80]}-{digest(folders)[:8]}".lstrip("-")
