"""The one document type that flows from extract to clean."""

from datetime import datetime

from msgspec import Struct

# The survey_rules of a page with too many links. No rules equal it, so every crawl reads the page, and warns, again.
READ_IN_PART = "read in part"


class Download(Struct, frozen=True):
    """Downloaded bytes, with the hints that came with them."""

    url: str
    body: bytes
    declared_type: str | None = None  # The whole Content-Type header, charset included.
    link_text: str | None = None
    media_type: str | None = None  # As fetch decided it. Bodies that an older release stored have none.


class Link(Struct, frozen=True, array_like=True):
    url: str
    text: str = ""
    is_asset: bool = False
    is_nofollow: bool = False


class Document(Struct, kw_only=True, omit_defaults=True):
    """Text and metadata, not yet cleaned or masked.

    It is stored as JSON so that new cleaning rules need no fetch: a field may be added, with a default,
    but never renamed. No text in it holds NUL or a lone surrogate.
    """

    content_type: str
    file_type: str
    title: str | None = None
    description: str | None = None
    keywords: list[str] = []
    author: str | None = None
    published_at: datetime | None = None
    language: str | None = None  # ISO 639-1, as detected; the site's setting overrides it in clean.
    latitude: float | None = None
    longitude: float | None = None
    metadata: dict[str, str] = {}  # Further searchable facts, such as a camera's model.
    content: str = ""
    headings: list[str] = []
    margins: list[str] = []  # Blocks of a page's text outside its main content.
    links: list[Link] = []  # Of files only: fetch has followed those of a web page already.
    has_more_links: bool = False  # Than the limit lets it keep.
    alternates: dict[str, str] = {}  # The URL that a page's hreflang links name for each language.
    truncation: str | None = None  # What was left out at a limit, as a phrase for the lineage.
