"""Takes one claimed URL to its answer. Many threads do this at once, and none of them writes a result."""

from functools import partial

from sitedex import urls
from sitedex.discover.admission import Admission
from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.result import Claim, FetchResult, ResponseInfo
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.soft_404 import Soft404
from sitedex.fetch.sources.folder import fetch_file
from sitedex.job import JobKind
from sitedex.reasons import Reason, Rejected, Status
from sitedex.store.frontier import Candidate, Role, Via
from sitedex.store.runs import Run


class Fetcher:
    def __init__(self, run: Run, client: PoliteClient, robots: Robots, classifier: ResponseClassifier) -> None:
        self._site = run.site
        self._is_full_crawl = run.job.kind is JobKind.CRAWL
        self._client = client
        self._robots = robots
        self._classifier = classifier
        self._access = Access.of_site(run)
        self._admission = Admission(run.site)
        self._soft_404 = Soft404(run.site, classifier)

    def fetch_url(self, claim: Claim) -> FetchResult:
        if not claim.is_only_added and (folder := self._site.folder_of(claim.url)):
            return fetch_file(folder, claim, self._classifier)
        access = self._access_for(claim)
        chain = RedirectChain(self._client, access, claim.url, partial(self._check_hop, claim, access))
        try:
            result = self._follow(claim, chain)
            if result.scan and result.info.reason in (None, Reason.NOINDEX):
                start_chain = partial(
                    RedirectChain, self._client, access, check=partial(self._robots.check, access=access)
                )
                if self._soft_404.matches(chain, result.scan, start_chain):
                    result.info.reason, result.body = Reason.SOFT_404, None
        except Rejected as rejection:
            result = FetchResult(info=ResponseInfo(reason=rejection.reason, detail=rejection.detail))
        return _as_seen_from_the_start(claim, chain, result)

    def _access_for(self, claim: Claim) -> Access:
        # Without start URLs, the run has no access of the site's own to use.
        if claim.added_by and (claim.is_only_added or not self._site.start_urls):
            return self._access.for_added(claim.url, claim.added_by)
        return self._access

    def _follow(self, claim: Claim, chain: RedirectChain) -> FetchResult:
        while True:
            response = chain.get(self._classifier.max_bytes(claim.role), claim.conditions)
            result = self._classifier.classify(claim, chain.url, response)
            refresh = result.scan and result.scan.refresh
            if not refresh or urls.identify(refresh.url) == chain.url:
                return result
            chain.follow(refresh.url, is_permanent=refresh.is_instant)

    def _check_hop(self, claim: Claim, access: Access, url: str) -> None:
        belongs_to_the_site = claim.role is Role.PAGE and not claim.is_only_added
        if belongs_to_the_site and url != claim.url:
            candidate = self._admission.judge(Candidate(url=url, found_via=Via.REDIRECT, depth=claim.depth), claim.url)
            if candidate.reason or candidate.role is not Role.PAGE:
                raise Rejected(candidate.reason or Reason.OUT_OF_SCOPE)
        is_own_host = belongs_to_the_site or urls.host_of(url) in self._site.start_hosts
        self._robots.check(url, access, wants_sitemaps=self._is_full_crawl and is_own_host)


def _as_seen_from_the_start(claim: Claim, chain: RedirectChain, end: FetchResult) -> FetchResult:
    """A URL whose redirects end in a failure has failed itself; otherwise it has moved, and the end is a URL too."""
    info = end.info
    if len(chain.hops) > 1:
        info.redirects = chain.hops[1:]
    if not chain.has_moved or claim.role is not Role.PAGE:
        return end
    if info.reason and info.reason.status in (Status.FAILED, Status.GONE):
        return FetchResult(info=info)
    was_read = info.http_status is not None
    reason = Reason.MOVED if chain.is_permanent else Reason.TEMPORARY_REDIRECT
    if not (was_read or chain.is_permanent) and LOGIN_URL.search(chain.url):
        reason = Reason.LOGIN_PAGE
    moved = ResponseInfo(
        reason=reason,
        detail=f"to {chain.url}",
        http_status=chain.first_status,
        redirects=info.redirects,
        fingerprint=None if chain.is_permanent else info.fingerprint,
    )
    info.redirects = None
    return FetchResult(info=moved, landing=end if was_read else None)
