"""A URL to fetch, and the result of fetching it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sitedex.fetch.scan.results import Listing, PageScan
from sitedex.reasons import Reason
from sitedex.store.state.frontier import AddedBy, Role, Via


class Claim(Struct, kw_only=True):
    """A leased page, with what earlier crawls know of it. The defaults are for a URL that is not in the database."""

    id: int = 0
    url: str
    host: str
    role: Role = Role.PAGE
    found_via: Via
    depth: int = 0
    barren_pages: int = 0
    attempts: int = 0
    claims: int = 0
    added_by: AddedBy | None = None
    tags: list[str] = []
    link_text: str | None = None
    is_asset: bool = False
    found_on: str | None = None
    fingerprint_of_found_on: str | None = None
    body_hash_of_found_on: str | None = None
    has_document: bool = False
    is_a_duplicate: bool = False
    is_listed_or_failing: bool = False  # A sitemap names it, or its last request failed.
    indexed_fingerprint: str | None = None
    script_failures: list[str] | None = None  # The failures seen when the indexed text was rendered.
    listed_version: str | None = None  # This and the size are None unless a bucket's listing has just named it.
    listed_size: int | None = None
    is_replaced: bool = False  # The listed version is not the one that was last read.
    # These are None if the rules have changed since the body was read, so that it is downloaded again.
    etag: str | None = None
    last_modified: str | None = None
    body_hash: str | None = None
    is_logged_out: bool = False  # Whether to request it without the session in the site's Cookie header.

    def afresh(self, url: str) -> "Claim":
        """For another URL, to be read whole."""
        return replace(
            self, url=url, etag=None, last_modified=None, body_hash=None, has_document=False, listed_version=None
        )

    @property
    def conditions(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        return {name: value for name, value in headers.items() if value}

    @property
    def is_always_requested(self) -> bool:
        """Whether it is requested even if its kind of URL has been given up."""
        return self.has_document or self.is_listed_or_failing or self.added_by is not None

    @property
    def is_only_added(self) -> bool:
        """Whether it was added singly, and no link or sitemap of the site leads to it."""
        return self.found_via is Via.ADDED

    @property
    def is_site_page(self) -> bool:
        """Whether the site's scope applies to it and to its redirects."""
        return self.role is Role.PAGE and not self.is_only_added


class ResponseInfo(Struct, kw_only=True):
    """The part of a result that is stored with the page."""

    reason: Reason | None = None
    detail: str | None = None
    http_status: int | None = None
    redirects: list[str] | None = None
    redirect_anchor: str | None = None  # Named by a redirect's own #fragment. Empty if that needs no anchor.
    content_type: str | None = None
    size_bytes: int | None = None
    viewstate_bytes: int | None = None
    etag: str | None = None
    last_modified: str | None = None
    body_hash: str | None = None
    fingerprint: str | None = None
    canonical_url: str | None = None
    script_failures: list[str] | None = None
    is_unchanged: bool = False


class FetchResult(Struct, kw_only=True):
    info: ResponseInfo
    body: bytes | None = None  # Compressed, and only if it is to be extracted.
    declared_type: str | None = None
    media_type: str | None = None
    scan: PageScan | None = None
    listing: Listing | None = None
    is_nofollow: bool = False
    refused_request: str | None = None  # Describes one that the page's scripts made, and sitedex refused.
    landing: str | None = None  # For a start URL: where its redirects end, if that may set the scope.
    target: "FetchResult | None" = None  # For a redirect: the result of its last URL, if that was read.
    login_scan: PageScan | None = None  # For a redirect: the scan of the login page on which it ends.


FetchResults = Sequence[tuple[Claim, FetchResult]]
