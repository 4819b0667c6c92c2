"""Makes a site's requests as a crawl would, but without a database, for `sitedex preview` and `sitedex doctor`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.admission import Admission
from sitedex.discover.scope import Scope
from sitedex.errors import UsageError
from sitedex.fetch.fetcher import Fetcher
from sitedex.fetch.http.pacing import PacedTransport
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.tickets import Ticket, TicketKeeper
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.inputs.buckets import FilesystemFor, no_filesystem
from sitedex.inputs.logins import Login
from sitedex.job import Job, JobKind
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.pool import ParserPool
from sitedex.store.state.frontier import AddedBy, Via


class Trial:
    """It waits for no turn at a host, and retries nothing. It logs in once, when a ticket is first needed."""

    def __init__(
        self, site: Site, login_for: Callable[[str], Login], filesystem_for: FilesystemFor = no_filesystem
    ) -> None:
        self.job = Job(site=site.name, kind=JobKind.ADD)
        self.site = site
        self.login_for = login_for
        self.filesystem_for = filesystem_for
        self._landings: dict[str, str] = {}  # Of the URLs that it has fetched.
        self.keeper = TicketKeeper(self._log_in) if site.login else None

    def fetch(self, url: str, parsers: ParserPool) -> tuple[str, FetchResult]:
        """The URL at the end of its redirects, and its result. The URL is trusted, like one that the operator adds."""
        via = Via.FOLDER if self.site.folder_of(url) else Via.ADDED
        with self._fetcher(parsers) as fetcher:
            result = fetcher.fetch_url(Claim(url=url, host=urls.host_of(url), found_via=via, added_by=AddedBy.OPERATOR))
        self.check_login()
        self._landings[url] = result.landing or url
        return (result.info.redirects[-1], result.target) if result.target and result.info.redirects else (url, result)

    @contextmanager
    def polite_fetcher(self, parsers: ParserPool, admission: Admission) -> Iterator[Fetcher]:
        """For many URLs. Unlike `fetch`, it keeps each host's delay, and reads robots.txt only once."""
        with (
            PacedTransport(self.site) as client,
            closing(Fetcher(self, client, parsers, admission, self.keeper, politeness=client)) as fetcher,
        ):
            yield fetcher

    def check_login(self) -> None:
        if self.keeper and self.keeper.failure:
            raise UsageError(f"the login failed: {self.keeper.failure}")

    def admission_for(self, url: str, parsers: ParserPool) -> Admission:
        """With the scope that a crawl would have on the URL's host. For that, it requests the start URLs there."""
        admission = Admission(self.site)
        if not self.site.include:
            for start_url in self.site.web_start_urls:
                if start_url not in self._landings and urls.share_a_host(url, start_url):
                    self.fetch(start_url, parsers)
            admission.scope.set_landings(self._landings)
        return admission

    def probe(self, url: str) -> None:
        """Raises Rejected unless the start URL may be requested, and responds without an error. It reads no body."""
        scope, claim = Scope(self.site), Claim(url=url, host=urls.host_of(url), found_via=Via.ADDED)

        def check(hop: str) -> None:
            if self.keeper and LOGIN_URL.search(urlsplit(hop).path) and not LOGIN_URL.search(url):
                raise Rejected(Reason.LOGIN_PAGE)
            if hop != url and not scope.may_land(url, hop) and (reason := scope.rejection_reason(hop)):
                raise Rejected(reason, f"it redirects to {hop}")

        parsers = ParserPool(1, self.site.parser_timeout, self.site.parser_memory)
        with parsers, self._fetcher(parsers) as fetcher:
            response = fetcher.sources.web.get(claim, RedirectChain(url, check), max_bytes=0)
        if response.failure:
            raise Rejected(response.failure, f"HTTP {response.status}")

    @contextmanager
    def _fetcher(self, parsers: ParserPool) -> Iterator[Fetcher]:
        admission = Admission(self.site)
        with Transport(self.site) as client, closing(Fetcher(self, client, parsers, admission, self.keeper)) as fetcher:
            yield fetcher

    def _log_in(self) -> Ticket:
        from sitedex.fetch.login.attempts import unreachable
        from sitedex.fetch.login.steps import login_step

        with Transport(self.site) as transport:
            address, step = login_step(self, transport)
            try:
                return step()
            except Rejected as rejection:
                raise unreachable(address, rejection) from None
