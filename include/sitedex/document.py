"""The one document type that flows from extract to clean."""

from datetime import datetime

from msgspec import Struct, field

# The scan_rules of a page with too many links. It equals no digest, so each crawl scans the page and warns again.
READ_IN_PART = "read in part"
# The start of a rendered page whose list went on past the limits of scrolling. It is in the body, for a reindex to see.
SCROLLED_IN_PART = b"<!doctype html><!--sitedex: scrolled in part-->"


class Download(Struct, frozen=True):
    """A response body, with what is known about its type."""

    url: str
    body: bytes
    declared_type: str | None = None  # The whole Content-Type header, charset included.
    link_text: str | None = None
    media_type: str | None = None  # As fetch decided it. None in older stored data.


class Link(Struct, frozen=True, array_like=True):
    url: str
    text: str = ""
    is_asset: bool = False
    is_nofollow: bool = False
    is_next: bool = False  # It has rel=next.


class Section(Struct, omit_defaults=True):
    """A part of a document's main text. It begins with its own heading, if it has one."""

    text: str
    anchor: str | None = None  # The URL fragment that opens the document here.
    headings: list[str] = []  # Those that lead to it, outermost first.
    markdown: str = ""  # The same text with its tables, lists, code and links. Empty where that is just `text`.


class Document(Struct, kw_only=True, omit_defaults=True):
    """Text and metadata, not yet cleaned or masked.

    It is stored as JSON so that new cleaning rules need no fetch: a field may be added, with a default,
    but never renamed. No text in it holds NUL or a lone surrogate.
    """

    content_type: str
    file_type: str
    url: str = ""  # Set in the clean stage, where a site's transform may read it.
    title: str | None = None
    is_titled_by_link: bool | None = None  # None in older stored data.
    description: str | None = None
    keywords: list[str] = []
    author: str | None = None
    published_at: datetime | None = None
    language: str | None = None  # ISO 639-1, as detected; the site's setting overrides it in clean.
    latitude: float | None = None
    longitude: float | None = None
    metadata: dict[str, str] = {}  # Further searchable facts, such as a camera's model.
    fields: dict[str, str | list[str]] = {}  # The site's custom fields, for filters and facets.
    sections: list[Section] = []
    headings: list[str] = []  # All of them, also those that begin no section, such as a PDF's bookmarks.
    margins: list[str] = []  # Blocks of a page's text outside its main content.
    links: list[Link] = []  # Only for files. Fetch has already followed a web page's links.
    has_more_links: bool = False  # The file has more links than the limit.
    alternates: dict[str, str] = {}  # The URL that a page's hreflang links name for each language.
    truncation: str | None = None  # What was left out at a limit, as a phrase for the lineage.
    is_cut: bool = False  # The end of its main text was left out at a limit.
    scanned_pages: list[int] = []  # The numbers of a PDF's pages whose words are in a picture.
    ocr_note: str | None = None  # What OCR has read, or would be needed for, as a phrase for the lineage.
    stored_content: str = field(default="", name="content")  # Opens older stored data, which had no sections.

    def __post_init__(self) -> None:
        if self.stored_content:
            self.content, self.stored_content = self.stored_content, ""

    @property
    def content(self) -> str:
        """The main text. Changing it makes the document one section."""
        return "\n".join(section.text for section in self.sections)

    @content.setter
    def content(self, text: str) -> None:
        if text != self.content:
            self.sections = [Section(text)] if text else []
