"""What came of requesting one URL."""

from msgspec import Struct

from sitedex.fetch.scan.results import Listing, PageScan
from sitedex.reasons import Reason
from sitedex.store.frontier import AddedBy, Role, Via


class Claim(Struct, kw_only=True):
    """A leased page, with what earlier crawls know of it."""

    id: int
    url: str
    host: str
    role: Role
    found_via: Via
    depth: int
    attempts: int
    claims: int
    added_by: AddedBy | None
    tags: list[str]
    link_text: str | None
    has_document: bool
    indexed_likeness: str | None
    # These are None unless today's rules have read the body that they describe.
    etag: str | None
    last_modified: str | None
    body_hash: str | None

    @property
    def conditions(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        return {name: value for name, value in headers.items() if value}

    @property
    def is_only_added(self) -> bool:
        return self.found_via is Via.ADDED


class ResponseInfo(Struct, kw_only=True):
    """The part of an answer that is stored with the page."""

    reason: Reason | None = None
    detail: str | None = None
    http_status: int | None = None
    redirects: list[str] | None = None
    content_type: str | None = None
    size_bytes: int | None = None
    viewstate_bytes: int | None = None
    etag: str | None = None
    last_modified: str | None = None
    body_hash: str | None = None
    fingerprint: str | None = None
    canonical_url: str | None = None
    is_unchanged: bool = False


class FetchResult(Struct, kw_only=True):
    info: ResponseInfo
    body: bytes | None = None  # Compressed, and only if it is to be extracted.
    declared_type: str | None = None
    media_type: str | None = None
    scan: PageScan | None = None
    listing: Listing | None = None
    is_nofollow: bool = False
    landing: "FetchResult | None" = None  # Of a redirect: the answer at its end, if that could be read.
