"""Requests a URL from its server, if robots.txt allows it."""

from dataclasses import replace
from functools import partial

from sitedex import urls
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim
from sitedex.job import Assignment, JobKind
from sitedex.store.state.frontier import Role


class WebSource:
    is_remote = True

    def __init__(self, run: Assignment, session: Session, robots: Robots) -> None:
        self._site = run.site
        self._is_full_crawl = run.job.kind is JobKind.CRAWL
        self._session = session
        self._robots = robots

    def get(self, claim: Claim, chain: RedirectChain, max_bytes: int) -> Response:
        session = self.session_for(claim)
        check_robots = partial(self._check_robots, claim, session)
        return session.get(
            chain,
            max_bytes,
            claim.conditions,
            check_robots=check_robots,
            reads_refusals=True,
            reads_only_pages=claim.role is Role.CHECK,
        )

    def session_for(self, claim: Claim) -> Session:
        if claim.is_logged_out:
            return replace(self._session, access=self._session.access.logged_out())
        # A run without start URLs trusts no host, so only the person who added the URL can give it trust.
        if claim.added_by and (claim.is_only_added or not self._site.start_urls):
            return self._session.for_added(claim.url, claim.added_by)
        return self._session

    def _check_robots(self, claim: Claim, session: Session, url: str) -> None:
        is_own_host = claim.is_site_page or urls.host_of(url) in self._site.start_hosts
        self._robots.check(url, session, wants_sitemaps=self._is_full_crawl and is_own_host)
