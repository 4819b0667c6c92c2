"""Fetches one claimed URL from its source. Many threads do this at once; none of them writes a result."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace

from sitedex import urls
from sitedex.discover.admission import Admission
from sitedex.discover.scope import landing_folder
from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.pacing import PacedTransport
from sitedex.fetch.http.politeness import Politeness
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import TicketKeeper
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Claim, FetchResult, ResponseInfo
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.scan.fragments import anchor_named_by
from sitedex.fetch.soft_404 import Soft404
from sitedex.fetch.sources.choice import Sources
from sitedex.fetch.sources.source import Source
from sitedex.job import Assignment
from sitedex.reasons import PAST_LINKS, Reason, Rejected, Status
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.frontier import Candidate, Role, Via

if TYPE_CHECKING:
    from sitedex.fetch.login.renewal import SessionRenewal

_PART_OF_A_SITE = (None, Reason.NOINDEX, Reason.JAVASCRIPT_SHELL, Reason.LISTING)
# The address of a notice that is out of scope, or in a language that sitedex does not know.
_OUTAGE_URL = re.compile(
    r"(?://status\.|/(?:maintenance|wartung|outage|offline|unavailable|error|50[0-4])(?:\.\w+|/)?(?:\?|$))",
    re.IGNORECASE,
)


class Fetcher:
    """Puts together all that a request needs. Only a crawl gives the last two arguments."""

    def __init__(
        self,
        run: Assignment,
        client: PoliteClient | Transport,
        parsers: ParserPool,
        admission: Admission,
        keeper: TicketKeeper | None,
        politeness: Politeness | PacedTransport | None = None,
        renewal: "SessionRenewal | None" = None,
        topic_patterns: Sequence[str] = (),
    ) -> None:
        self._site = site = run.site
        self._renewal = renewal
        self._classifier = ResponseClassifier(site, parsers, topic_patterns)
        self.robots = Robots(site, politeness)
        session = Session(client, Access.of_site(run), keeper if site.login else None)
        self.sources = Sources(run, session, self.robots, self._classifier)
        self._admission = admission
        self._start_urls = frozenset(site.web_start_urls)
        self._soft_404 = Soft404(site, admission.scope, self._classifier)

    def close(self) -> None:
        self.sources.close()

    def fetch_url(self, claim: Claim) -> FetchResult:
        if self._renewal and self.sources.sends_credentials(claim):
            return self._renewal.fetch(claim, self._fetch_once)
        return self._fetch_once(claim)

    def _fetch_once(self, claim: Claim) -> FetchResult:
        source = self.sources.source_for(claim)
        chain = RedirectChain(claim.url, partial(self._check_hop, claim), keeps_routes=self._site.renders)
        try:
            result = self._read(source, claim, chain)
            if not source.is_remote:
                result.info.http_status = None
            elif self._soft_404.matches(source, claim, chain, result):
                result.info.reason, result.info.detail, result.body = Reason.SOFT_404, None, None
        except Rejected as rejection:
            result = FetchResult(info=ResponseInfo(reason=rejection.reason, detail=rejection.detail))
        first = _result_of_first_url(claim, chain, result)
        if claim.url in self._start_urls and self._is_a_landing(claim, chain, result):
            first.landing = chain.url
        return first

    def _read(self, source: Source, claim: Claim, chain: RedirectChain) -> FetchResult:
        """Follows meta refreshes. The source follows the other redirects."""
        while response := source.get(claim, chain, self._classifier.max_bytes(claim)):
            result = self._classifier.classify(claim, chain.url, response)
            if result.info.is_unchanged and result.is_nofollow and not result.info.body_hash:
                # A 304 has brought a new nofollow header. The links must be read again.
                return self._read(source, replace(claim, etag=None, last_modified=None), chain.again())
            scan = result.scan if claim.role is not Role.CHECK else None
            if not (scan and (refresh := scan.refresh)) or urls.identify(refresh.url) == urls.without_route(chain.url):
                return result
            chain.passed_links.update((link.url for link in scan.links), scan.bad_hrefs, scan.action_links)
            # A file has no other way to say that it has moved, so its refresh is always permanent.
            chain.follow(refresh.url + refresh.fragment, is_permanent=refresh.is_instant or not source.is_remote)
        return FetchResult(info=ResponseInfo())

    def _check_hop(self, claim: Claim, url: str) -> None:
        if self._renewal:
            self._renewal.check_hop(claim, url)
        if url != claim.url and self._admission.would_log_out(url):
            raise Rejected(Reason.LOGIN_LINK)
        if self._admission.would_act(url) or self._admission.would_command(url, claim.url):
            raise Rejected(Reason.ACTION_LINK)
        moves_the_scope = claim.url in self._start_urls and self._admission.scope.may_land(claim.url, url)
        if claim.is_site_page and url != claim.url and not moves_the_scope:
            candidate = self._admission.judge(Candidate(url=url, found_via=Via.REDIRECT, depth=claim.depth), claim.url)
            if candidate.reason or candidate.role is not Role.PAGE:
                raise Rejected(candidate.reason or Reason.OUT_OF_SCOPE)
        elif claim.found_via is Via.LOGIN_PAGE:  # Its check goes no further than the crawl and its other checks may.
            reason = self._admission.scope.rejection_reason(url)
            if reason is Reason.EXCLUDED or (reason and not self._site.check_external_links):
                raise Rejected(reason)

    def _is_a_landing(self, claim: Claim, chain: RedirectChain, end: FetchResult) -> bool:
        """Whether a start URL's redirects end on the site itself, and not on an error, a login form or a notice."""
        scope = self._admission.scope
        reason = end.info.reason or (end.scan and end.scan.block_reason)
        if reason not in _PART_OF_A_SITE or not scope.may_land(claim.url, chain.url):
            return False
        if chain.is_permanent or not (claim.has_document or claim.url in scope.landings):
            return True
        # A temporary redirect moves a known site only if the target links into its own folder. A notice does not.
        folder = landing_folder(claim.url, chain.url)
        return bool(end.scan and any(link.url.startswith(folder) and not link.is_asset for link in end.scan.links))


def _result_of_first_url(claim: Claim, chain: RedirectChain, end: FetchResult) -> FetchResult:
    """If the redirects end in a failure, the first URL has failed. Otherwise it has moved to a target."""
    info = end.info
    if len(chain.hops) > 1:
        info.redirects = chain.hops[1:]
    if chain.has_moved and claim.role is Role.CHECK and info.reason is Reason.OUT_OF_SCOPE:  # The link works.
        info.http_status = chain.first_status
    if claim.role is Role.CHECK:
        return FetchResult(info=info)
    if not chain.has_moved or claim.role is Role.LISTING:
        return end
    if info.reason is Reason.LOGIN_PAGE:
        return FetchResult(info=info, login_scan=end.scan, is_nofollow=end.is_nofollow)
    if info.reason and info.reason.status in (Status.FAILED, Status.GONE):
        return FetchResult(info=info)
    was_read = info.http_status is not None
    reason = Reason.MOVED if chain.is_permanent else Reason.TEMPORARY_REDIRECT
    if not (was_read or chain.is_permanent) and _leads_to_a_login(claim, chain.url):
        reason = Reason.LOGIN_PAGE
    elif claim.has_document and not chain.is_permanent and _OUTAGE_URL.search(chain.url):
        reason = Reason.MAINTENANCE_PAGE
    moved = ResponseInfo(
        reason=reason,
        detail=f"{PAST_LINKS}, to {chain.url}" if chain.passed_links.difference(chain.hops) else f"to {chain.url}",
        http_status=chain.first_status,
        redirects=info.redirects,
        redirect_anchor=None if chain.fragment is None else anchor_named_by(chain.fragment) or "",
        fingerprint=None if chain.is_permanent else info.fingerprint,
    )
    info.redirects = None
    return FetchResult(info=moved, target=end if was_read else None)


def _leads_to_a_login(claim: Claim, url: str) -> bool:
    """Whether the URL looks like a login's, or names the document in its query as the page to return to."""
    path = unquote(urlsplit(claim.url).path)
    values = unquote(unquote(urlsplit(url).query))
    return bool(LOGIN_URL.search(url)) or (claim.has_document and path != "/" and path in values)
