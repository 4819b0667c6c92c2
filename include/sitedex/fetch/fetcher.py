"""Takes one claimed URL to its answer. Many threads do this at once, and none of them writes a result."""

from functools import partial

from sitedex import urls
from sitedex.discover.admission import Admission
from sitedex.fetch.classifier import Inspector
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import Client
from sitedex.fetch.http.redirects import Chain
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.result import Answer, Claim, Facts
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.soft_404 import Soft404
from sitedex.fetch.sources.folder import visit_file
from sitedex.job import Kind
from sitedex.reasons import Reason, Rejected, Status
from sitedex.store.frontier import Find, Role, Via
from sitedex.store.runs import Run


class Visitor:
    def __init__(self, run: Run, client: Client, robots: Robots, inspector: Inspector) -> None:
        self._site = run.site
        self._is_full_crawl = run.request.kind is Kind.CRAWL
        self._client = client
        self._robots = robots
        self._inspector = inspector
        self._access = Access.of_site(run)
        self._admission = Admission(run.site)
        self._soft_404 = Soft404(run.site, inspector)

    def visit(self, claim: Claim) -> Answer:
        if not claim.is_only_added and (folder := self._site.folder_of(claim.url)):
            return visit_file(folder, claim, self._inspector)
        access = self._access_for(claim)
        chain = Chain(self._client, access, claim.url, partial(self._check_hop, claim, access))
        try:
            answer = self._follow(claim, chain)
            if answer.survey and answer.facts.reason in (None, Reason.NOINDEX):
                start_chain = partial(Chain, self._client, access, check=partial(self._robots.check, access=access))
                if self._soft_404.matches(chain, answer.survey, start_chain):
                    answer.facts.reason, answer.body = Reason.SOFT_404, None
        except Rejected as rejection:
            answer = Answer(facts=Facts(reason=rejection.reason, detail=rejection.detail))
        return _as_seen_from_the_start(claim, chain, answer)

    def _access_for(self, claim: Claim) -> Access:
        # Without start URLs, the run has no access of the site's own to use.
        if claim.added_by and (claim.is_only_added or not self._site.start_urls):
            return self._access.for_added(claim.url, claim.added_by)
        return self._access

    def _follow(self, claim: Claim, chain: Chain) -> Answer:
        while True:
            reply = chain.get(self._inspector.max_bytes(claim.role), claim.conditions)
            answer = self._inspector.inspect(claim, chain.url, reply)
            refresh = answer.survey and answer.survey.refresh
            if not refresh or urls.identify(refresh.url) == chain.url:
                return answer
            chain.follow(refresh.url, is_permanent=refresh.is_instant)

    def _check_hop(self, claim: Claim, access: Access, url: str) -> None:
        belongs_to_the_site = claim.role is Role.PAGE and not claim.is_only_added
        if belongs_to_the_site and url != claim.url:
            find = self._admission.judge(Find(url=url, found_via=Via.REDIRECT, depth=claim.depth), claim.url)
            if find.reason or find.role is not Role.PAGE:
                raise Rejected(find.reason or Reason.OUT_OF_SCOPE)
        is_own_host = belongs_to_the_site or urls.host_of(url) in self._site.start_hosts
        self._robots.check(url, access, wants_sitemaps=self._is_full_crawl and is_own_host)


def _as_seen_from_the_start(claim: Claim, chain: Chain, end: Answer) -> Answer:
    """A URL whose redirects end in a failure has failed itself; otherwise it has moved, and the end is a URL too."""
    facts = end.facts
    if len(chain.hops) > 1:
        facts.redirects = chain.hops[1:]
    if not chain.has_moved or claim.role is not Role.PAGE:
        return end
    if facts.reason and facts.reason.status in (Status.FAILED, Status.GONE):
        return Answer(facts=facts)
    was_read = facts.http_status is not None
    reason = Reason.MOVED if chain.is_permanent else Reason.TEMPORARY_REDIRECT
    if not (was_read or chain.is_permanent) and LOGIN_URL.search(chain.url):
        reason = Reason.LOGIN_PAGE
    moved = Facts(
        reason=reason,
        detail=f"to {chain.url}",
        http_status=chain.first_status,
        redirects=facts.redirects,
        likeness=None if chain.is_permanent else facts.likeness,
    )
    facts.redirects = None
    return Answer(facts=moved, landing=end if was_read else None)
