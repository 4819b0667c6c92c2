"""What a scan finds."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from sitedex.document import Link
from sitedex.fetch.scan.not_found import NotFound
from sitedex.fetch.topic.scoring import Relevance
from sitedex.reasons import Reason


class ScanOptions(Struct, frozen=True):
    """What a scan needs to know besides the body."""

    url: str
    declared_type: str | None
    refresh_header: str | None
    robots_name: str
    wants_assets: bool
    link_header: str = ""
    topic_patterns: Sequence[str] = ()
    reads_routes: bool = False  # Whether a #/ or #! route is a URL of its own.
    is_a_refusal: bool = False  # Whether it came with a 401 or 403.
    is_a_check: bool = False  # Whether it is read only to see if a link works.
    has_credentials: bool = False  # Whether the site has any, and so a session that may end.
    cookies: dict[str, str] = {}  # The names of the secret ones, by their values.


class Refresh(Struct):
    url: str
    is_instant: bool
    fragment: str = ""  # With its #.


class PageScan(Struct, kw_only=True):
    links: list[Link]
    bad_hrefs: dict[str, str]  # With their anchor texts.
    action_links: dict[str, str]  # The URLs that the page marks as actions, with their anchor texts.
    has_more_links: bool  # Whether links past MAX_LINKS_ON_A_PAGE were dropped.
    fragments: dict[str, dict[str, str]]  # The anchors that its links name in each other page, with the links' texts.
    anchors: str  # The page's own anchors, one on each line.
    feeds: list[str]
    directives: set[str]
    refresh: Refresh | None
    canonical_url: str | None
    viewstate_bytes: int | None
    block_reason: Reason | None  # Set if the page is a login form, a bot challenge or the like.
    fingerprints: list[str]
    not_found: NotFound = NotFound.NO  # Only for a check.
    sentences: dict[int, int] = {}  # Only if it links to a next page. See sentences.py.
    brief_text: str | None = None  # On a site with credentials: its text, if that is as short as a notice's.
    relevance: Relevance | None = None  # To the topic, in a topic crawl.
    body_without_secrets: bytes | None = None  # Only if its URLs held any.


class Entry(Struct, array_like=True):
    url: str
    is_listing: bool = False
    modified_at: datetime | None = None
    route: str = ""  # On a rendered site, it is a part of the URL.


class Listing(Struct):
    entries: list[Entry]
    translations: set[str] = set()  # The URLs that only the entries' hreflang links name.
    is_feed: bool = False
    problem: str | None = None  # Why the entries end early.
