"""Downloads a page from the web and, where the site's `render` asks for it, responds with what its scripts make."""

import threading
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from urllib3 import HTTPHeaderDict

from sitedex import urls
from sitedex.digests import digest
from sitedex.discover.scope import Scope
from sitedex.document import SCROLLED_IN_PART
from sitedex.fetch.classifier import ResponseClassifier, ScannedResponse
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.tickets import Ticket
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.scan.results import PageScan
from sitedex.fetch.sources.browser import failures
from sitedex.fetch.sources.browser.confinement import without_made_up_urls
from sitedex.fetch.sources.browser.gateway import Gateway
from sitedex.fetch.sources.browser.rendering import NoSandbox, Rendering, Visit
from sitedex.fetch.sources.browser.shared_responses import SharedResponses
from sitedex.fetch.sources.web import WebSource
from sitedex.job import Assignment
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.frontier import AddedBy, Role

if TYPE_CHECKING:
    from sitedex.fetch.sources.browser.browser import Browser


class BrowserSource:
    is_remote = True

    def __init__(self, run: Assignment, web: WebSource, robots: Robots, classifier: ResponseClassifier) -> None:
        self._site = run.site
        self._is_approved = run.job.allow_deletions
        # True if the run's hosts come from a topic or from a stranger, and not from the operator.
        self._is_for_strangers = bool(run.job.topic or (run.job.from_stranger and run.job.start_urls))
        self._scope = Scope(run.site)
        self._web = web
        self._robots = robots
        self._classifier = classifier
        self._shared = SharedResponses()
        self._browser: Browser | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def get(self, claim: Claim, chain: RedirectChain, max_bytes: int) -> Response | None:
        response = self._web.get(claim, chain, max_bytes)
        while self._may_need_scripts(claim, chain, response):
            download = self._classifier.scan(chain.url, response)
            if not self._needs_scripts(chain, download.scan):
                return download
            visit = self._visit(claim, chain, response)
            try:
                rendering = self._started_browser().render(visit)
            except NoSandbox:
                return _unrendered(chain, download)
            if not rendering.has_left:
                rendered = self._response(claim, chain, response, rendering)
                return rendered and self._confined(rendered, download, visit.gateway)
            if not visit.gateway.may_reach(rendering.url):
                raise _refusal_to_leave(rendering.url)
            self._follow_script(claim, chain, rendering)
            response = self._web.get(claim, chain, max_bytes)
        return response

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        if self._browser:
            self._browser.close()

    def _renders_every_page(self, chain: RedirectChain) -> bool:
        return self._site.render == "always" or bool(urls.route_of(chain.url))

    def _may_need_scripts(self, claim: Claim, chain: RedirectChain, response: Response) -> bool:
        if claim.role is Role.LISTING or not (response.succeeded and response.is_whole):
            return False
        # The stored digest is that of the indexed body. If the download matches it, the page needs no rendering.
        return self._renders_every_page(chain) or not claim.body_hash or digest(response.body) != claim.body_hash

    def _needs_scripts(self, chain: RedirectChain, scan: PageScan | None) -> bool:
        if scan is None or (scan.refresh and urls.identify(scan.refresh.url) != urls.without_route(chain.url)):
            return False
        return self._renders_every_page(chain) or scan.block_reason is Reason.JAVASCRIPT_SHELL

    def _visit(self, claim: Claim, chain: RedirectChain, document: Response) -> Visit:
        session = self._web.session_for(claim)
        ticket = Ticket()
        if not session.access.may_see_credentials(chain.url) or chain.was_downgraded:
            # Another host's scripts must not act in the site's name, nor reach the private hosts that it trusts.
            session = replace(session, access=Access(session.access.trusted_hosts & {urls.host_of(chain.url)}))
        elif session.keeper:
            ticket = session.keeper.ticket()
        gateway = Gateway(self._site, session, chain, self._shared, partial(self._robots.check, session=session))
        gateway.note_document(document, chain.address)
        # The page for a made-up URL, which is requested to find soft 404s, seldom has the selector.
        wait_for = self._site.render_wait_for if claim.role is Role.PAGE else None
        url = chain.address + urls.route_of(chain.url)
        cookies = ticket.cookies_for_scripts(chain.address)
        is_a_strangers = self._is_for_strangers or (claim.is_only_added and claim.added_by == AddedBy.STRANGER)
        return Visit(url, gateway, document, wait_for, ticket.storage, cookies, needs_sandbox=is_a_strangers)

    def _confined(self, rendered: ScannedResponse, shell: ScannedResponse, gateway: Gateway) -> ScannedResponse:
        if not (rendered.scan and shell.scan):
            return rendered
        links_are_checked = self._site.check_external_links or self._site.check_assets

        def may_link(url: str) -> bool:
            return gateway.may_reach(url) or not (links_are_checked and self._scope.rejection_reason(url))

        return replace(rendered, scan=without_made_up_urls(rendered.scan, shell.scan, gateway.may_reach, may_link))

    def _started_browser(self) -> "Browser":
        from sitedex.fetch.sources.browser.browser import Browser

        with self._lock:
            if self._is_closed:
                raise CancelledError
            self._browser = self._browser or Browser(self._site)
            return self._browser

    def _response(
        self, claim: Claim, chain: RedirectChain, shell: Response, rendering: Rendering
    ) -> ScannedResponse | None:
        if _place(rendering.url) != _place(chain.url):  # The page's router has redirected.
            self._follow_script(claim, chain, rendering)
            chain.check(chain.url)
            self._robots.check(chain.url, self._web.session_for(claim))
        if chain.has_moved and rendering.failures and claim.role is Role.PAGE:
            return None  # The failures must be compared with those of the target's own document.
        body = (SCROLLED_IN_PART if rendering.is_cut else b"<!doctype html>") + rendering.html.encode()
        if len(body) > self._site.max_bytes:
            raise Rejected(Reason.TOO_LARGE, f"more than {self._site.max_bytes:,} bytes once rendered")
        response = self._classifier.scan(chain.url, replace(shell, headers=_headers(shell), body=body))
        return replace(
            response,
            script_failures=sorted(failure.description for failure in rendering.failures) or None,
            refused_request=min((each.description for each in rendering.failures if each.is_refused), default=None),
            rejection=self._rejection(claim, response.scan, rendering) if response.scan else None,
        )

    def _follow_script(self, claim: Claim, chain: RedirectChain, rendering: Rendering) -> None:
        """A script may redirect for any cause, such as a failure or a missing login, so no move is permanent."""
        if failure := self._failure_against_a_change(claim, rendering):
            raise failure.as_rejection()
        # An empty fragment keeps the target from taking the page's route.
        chain.follow(rendering.url if "#" in rendering.url else f"{rendering.url}#", is_permanent=False)

    def _rejection(self, claim: Claim, scan: PageScan, rendering: Rendering) -> Rejected | None:
        if scan.block_reason is Reason.JAVASCRIPT_SHELL:
            if failure := max(rendering.failures, default=None):
                return Rejected(Reason.SCRIPT_FAILED, failure.description)
            return Rejected(Reason.JAVASCRIPT_SHELL, "it stayed empty in the browser too")
        if scan.block_reason or claim.indexed_fingerprint in scan.fingerprints[:1]:
            return None
        has_retries = claim.attempts < self._site.fetch_retries
        failure = self._failure_against_a_change(claim, rendering) or failures.against_indexing(
            rendering.failures, claim, has_text=rendering.has_text, has_retries=has_retries
        )
        return failure.as_rejection() if failure else None

    def _failure_against_a_change(self, claim: Claim, rendering: Rendering) -> failures.ScriptFailure | None:
        if claim.has_document and claim.role is Role.PAGE and not self._is_approved:
            return failures.against_a_change(rendering.failures, claim, has_text=rendering.has_text)
        return None


def _unrendered(chain: RedirectChain, download: ScannedResponse) -> ScannedResponse:
    """Without the sandbox, a flaw in Chromium would give a stranger's scripts all that the task can read."""
    if urls.route_of(chain.url) or (download.scan and download.scan.block_reason is Reason.JAVASCRIPT_SHELL):
        raise Rejected(Reason.JAVASCRIPT_SHELL, "a stranger's URL is rendered only in Chromium's sandbox, which is off")
    return download


def _refusal_to_leave(url: str) -> Rejected:
    """The URL is neither requested nor stored, because the script may have put a token into it."""
    if LOGIN_URL.search(url.partition("?")[0]):
        return Rejected(Reason.LOGIN_PAGE)
    return Rejected(Reason.TEMPORARY_REDIRECT, f"to {urls.origin_of(url)}; add that host to render_hosts to follow it")


def _place(url: str) -> tuple[str, str]:
    """The path and the route. Scripts often rewrite a query without showing another page."""
    return (urls.normalise(url) or "").partition("?")[0], urls.route_of(url).partition("?")[0]


def _headers(shell: Response) -> HTTPHeaderDict:
    """Drops ETag and Last-Modified: the shell stays the same when its content changes, so a 304 would be wrong."""
    headers = HTTPHeaderDict(shell.headers)
    headers.discard("ETag")
    headers.discard("Last-Modified")
    headers["Content-Type"] = "text/html; charset=utf-8"
    return headers
