"""Decides what a response is: content, unchanged, a sitemap or feed, or a failure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

from sitedex.config import Site
from sitedex.digests import digest
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim, FetchResult, ResponseInfo
from sitedex.fetch.scan.directives import directives_in
from sitedex.fetch.scan.listing import MAX_LISTING_BYTES, is_listing, read_listing
from sitedex.fetch.scan.page import scan_body
from sitedex.fetch.scan.results import PageScan, ScanOptions
from sitedex.fetch.secret_values import secret_cookies, values_in, without_values, without_values_in_body
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.content import compress
from sitedex.store.state.frontier import Role
from sitedex.text.encoding import one_line

_MAX_HEADER_LENGTH = 300
_LARGEST_CHECKED_PAGE = 1_000_000  # Bytes. A page is read only to see whether it says "not found".
_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated")


@dataclass(frozen=True)
class ScannedResponse(Response):
    """A response with its scan. A source that has scanned a page returns this, so that no page is scanned twice."""

    media_type: str
    scan: PageScan | None
    rejection: Rejected | None = None
    script_failures: list[str] | None = None
    refused_request: str | None = None


class ResponseClassifier:
    def __init__(self, site: Site, parsers: ParserPool, topic_patterns: Sequence[str]) -> None:
        self._site = site
        self._topic_patterns = topic_patterns
        self._parsers = parsers

    def max_bytes(self, claim: Claim) -> int:
        if claim.role is Role.CHECK:
            return 0 if claim.is_asset else min(self._site.max_bytes, _LARGEST_CHECKED_PAGE)
        return MAX_LISTING_BYTES if claim.role is Role.LISTING else self._site.max_bytes

    def classify(self, claim: Claim, url: str, response: Response) -> FetchResult:
        declared_type = _header(response, "Content-Type")
        info = ResponseInfo(http_status=response.status, content_type=_media_type(declared_type))
        result = FetchResult(info=info, declared_type=declared_type)
        is_not_modified = response.status == HTTPStatus.NOT_MODIFIED and url == claim.url and bool(claim.conditions)
        directives = directives_in(response.headers.getlist("X-Robots-Tag"), self._site.robots_name)
        if is_not_modified:
            info.is_unchanged = True
        else:
            info.reason, info.detail = self._rejection_reason(claim, url, response)
            if info.reason is Reason.OUT_OF_SCOPE and response.is_whole:
                with suppress(Rejected):  # The link works even if its page cannot be parsed.
                    result.scan = self.scan(url, response, is_a_check=True).scan
            if info.reason:
                info.size_bytes = response.declared_length if response.succeeded else None
                return result
            self._read(result, claim, url, response, self._site.obeys_page_directives and "nofollow" in directives)
        if self._site.obeys_page_directives and claim.role is Role.PAGE:
            directives |= result.scan.directives if result.scan else set()
            result.is_nofollow = "nofollow" in directives
            # A login or maintenance page often says noindex, but that does not apply to the real page behind it.
            if "noindex" in directives and not info.reason:
                info.reason, info.is_unchanged = Reason.NOINDEX, False
        body = response.body
        if result.scan and result.scan.body_without_secrets:
            body, result.scan.body_without_secrets = result.scan.body_without_secrets, None
        if not (info.reason or info.is_unchanged):
            result.body = compress(body)
        return result

    def scan(self, url: str, response: Response, *, is_a_check: bool = False) -> ScannedResponse:
        if isinstance(response, ScannedResponse):
            return response
        cookies = secret_cookies(response.cookies, url)
        options = ScanOptions(
            url,
            _header(response, "Content-Type"),
            response.header("Refresh"),
            self._site.robots_name,
            self._site.check_assets,
            without_values(response.headers.get("Link", ""), cookies),
            self._topic_patterns,
            reads_routes=self._site.renders and not self._site.folder_of(url),
            is_a_refusal=response.is_a_refusing_page,
            is_a_check=is_a_check,
            has_credentials=self._site.has_credentials,
            cookies=values_in(response.body, cookies),
        )
        media_type, scan = self._parsers.call(scan_body, response.body, options)
        return ScannedResponse(response.status, response.headers, response.body, response.is_whole, media_type, scan)

    def _rejection_reason(self, claim: Claim, url: str, response: Response) -> tuple[Reason | None, str | None]:
        if any(name in response.headers for name in _CHALLENGE_HEADERS) or self._shows_a_challenge(url, response):
            return Reason.BOT_CHALLENGE, None
        if response.failure:
            return response.failure, None
        if claim.role is Role.CHECK:
            return Reason.OUT_OF_SCOPE, "the link works"
        if response.is_media:
            return Reason.UNSUPPORTED_TYPE, "sound and video are not downloaded"
        if not response.is_whole:
            return Reason.TOO_LARGE, f"more than {self.max_bytes(claim):,} bytes"
        return None, None

    def _shows_a_challenge(self, url: str, response: Response) -> bool:
        scan = self.scan(url, response).scan if response.is_a_refusing_page and response.body else None
        return scan is not None and scan.block_reason is Reason.BOT_CHALLENGE

    def _read(self, result: FetchResult, claim: Claim, url: str, response: Response, says_nofollow: bool) -> None:
        info = result.info
        body_hash = digest(response.body)
        info.size_bytes = len(response.body)
        if isinstance(response, ScannedResponse):
            info.script_failures, result.refused_request = response.script_failures, response.refused_request
        if says_nofollow:
            # A 304 would not show that the nofollow header was removed, so no ETag or Last-Modified is stored.
            info.body_hash = digest([body_hash, "nofollow"])
        else:
            info.body_hash = body_hash
            info.etag, info.last_modified = _header(response, "ETag"), _header(response, "Last-Modified")
        if claim.role is Role.LISTING or is_listing(response.body):
            body = without_values_in_body(response.body, secret_cookies(response.cookies, url))
            result.listing = listing = self._parsers.call(read_listing, body, url)
            info.reason = Reason.LISTING
            info.detail = "; ".join(filter(None, [f"{len(listing.entries):,} URLs", listing.problem]))
        elif url == claim.url and info.body_hash == claim.body_hash:
            info.is_unchanged = True
        else:
            scanned = self.scan(url, response)
            result.media_type, result.scan = scanned.media_type, scanned.scan
            if result.scan:
                _note_scan(info, result.scan, claim)
                if scanned.rejection:
                    info.reason, info.detail = scanned.rejection.reason, scanned.rejection.detail
            else:
                info.fingerprint = body_hash


def _note_scan(info: ResponseInfo, scan: PageScan, claim: Claim) -> None:
    info.viewstate_bytes, info.canonical_url = scan.viewstate_bytes, scan.canonical_url
    info.fingerprint = next(iter(scan.fingerprints), None)
    # A maintenance notice counts as a failure only where it replaces an indexed document.
    replaces_a_document = claim.has_document and info.fingerprint != claim.indexed_fingerprint
    if scan.block_reason is not Reason.MAINTENANCE_PAGE or replaces_a_document:
        info.reason = scan.block_reason


def _header(response: Response, name: str) -> str | None:
    return one_line(response.header(name) or "", _MAX_HEADER_LENGTH) or None


def _media_type(declared_type: str | None) -> str | None:
    return declared_type and declared_type.partition(";")[0].strip().lower()
