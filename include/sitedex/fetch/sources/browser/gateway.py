"""The browser's only way out. It makes a page's requests as the crawl makes its own, and notes those that fail."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from http import HTTPStatus

from urllib3 import HTTPHeaderDict

from sitedex import urls
from sitedex.actions import is_a_scripts_action, is_action_url
from sitedex.config import Site
from sitedex.discover.logout import is_logout
from sitedex.fetch.http import backoff
from sitedex.fetch.http.deadlines import RequestHandle
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LOCKED, WANTS_A_LOGIN
from sitedex.fetch.http.transport import Response
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.sources.browser.confinement import ADVICE, files_named_by, plain_headers
from sitedex.fetch.sources.browser.failures import ScriptFailure, Severity
from sitedex.fetch.sources.browser.shared_responses import SharedResponses
from sitedex.fetch.sources.browser.writes import is_a_write
from sitedex.reasons import Reason, Rejected, Status
from sitedex.url_patterns import compiled

MAX_REQUESTS = 1000  # Of one page.

# Resource types, as Chromium names them.
_FILES = {"Script", "Stylesheet"}
_DATA = {"XHR", "Fetch", "Preflight", "Other"}
_METHODS = {"GET", "HEAD", "OPTIONS", "POST"}  # Queries are often posted. The other methods only change things.
_UNWANTED_TYPES = ("image/", "text/event-stream")
_SET_BY_THE_TRANSPORT = {"host", "connection", "content-length", "accept-encoding", "user-agent"}
_FOREVER = "max-age=31536000"
_LONGEST_DESCRIPTION = 200


@dataclass(frozen=True)
class BrowserRequest:
    id: str
    url: str
    resource_type: str
    is_navigation: bool  # Of the main frame.
    method: str
    headers: dict[str, str] = field(repr=False)  # Names are in lower case.
    body: bytes | None = field(repr=False)
    redirected_from: str | None  # The id of the request whose response redirected to this one.
    handle: RequestHandle = field(default_factory=RequestHandle)


class Gateway:
    """Each page has its own gateway. Many threads call it at once."""

    def __init__(
        self,
        site: Site,
        session: Session,
        page: RedirectChain,
        shared: SharedResponses,
        check_robots: Callable[[str], None],
    ) -> None:
        self.error: Exception | None = None  # An error that is not the page's fault, such as a lost database.
        self._site = site
        self._session = session
        self._check_robots = check_robots
        self._is_confined = site.has_credentials and session.access.may_see_credentials(page.url)
        self._named_files: set[str] = set()
        self._requests_for_named_files: set[str] = set()
        self._shared = shared
        self._page = page
        self._failures: set[ScriptFailure] = set()
        self._chains: dict[str, RedirectChain] = {}
        self._requested: set[str] = set()
        self._lock = threading.Lock()

    @property
    def failures(self) -> frozenset[ScriptFailure]:
        with self._lock:
            return frozenset(self._failures)

    def wants(self, request: BrowserRequest) -> bool:
        """False for what cannot add to the page's text: images, fonts, media, beacons and other hosts' frames."""
        if request.resource_type == "Document":
            is_useful = request.is_navigation or self._is_own(request.url) or self._session.access.trusts(request.url)
        else:
            is_useful = request.resource_type in _FILES | _DATA
        return (
            is_useful
            and request.method in _METHODS
            and not request.headers.get("accept", "").startswith(_UNWANTED_TYPES)
            and "prefetch" not in request.headers.get("sec-purpose", "")
            and not self._would_log_out(request)
            and not any(pattern.search(request.url) for pattern in compiled(self._site.render_exclude))
        )

    def respond(self, request: BrowserRequest) -> Response | None:
        """None if there is no response. The browser follows a redirect itself, so each hop comes through here."""
        if not (self._admit_as_a_named_file(request) or self.may_reach(request.url)):
            self._note_request(request, Severity.MAJOR, ADVICE, is_refused=True)
            return None
        if self._could_change_the_site(request):
            self._note_request(request, Severity.MAJOR, "it could change the site, so it was not sent", is_refused=True)
            return None
        try:
            response = self._response(request)
        except Rejected as rejection:
            self._note_rejection(request, rejection.reason)
        except Exception as error:  # noqa: BLE001 - the thread that waits for the page raises it.
            if not request.handle.is_cancelled:
                self.error = error
        else:
            self._note_response(request, response)
            return response
        return None

    def note(self, severity: Severity, cause: str, url: str | None = None, *, is_refused: bool = False) -> None:
        """Records a failure. A URL on another host is cut to its origin, because an advert's path differs each time."""
        place = url and (urls.identify(url.partition("?")[0]) if self._is_own(url) else urls.origin_of(url))
        description = f"{place[:_LONGEST_DESCRIPTION]}: {cause}" if place else cause
        with self._lock:
            self._failures.add(ScriptFailure(severity, description, is_refused))

    def may_reach(self, url: str) -> bool:
        """Whether the page's scripts may send what they like to this URL's host."""
        access = self._session.access
        return not self._is_confined or access.may_see_credentials(url) or access.trusts(url)

    def note_document(self, document: Response, url: str) -> None:
        """Lets the page have the scripts and styles that its HTML names, from any host."""
        if self._is_confined:
            with self._lock:
                self._named_files.update(files_named_by(document, url))

    def _admit_as_a_named_file(self, request: BrowserRequest) -> bool:
        """False unless the HTML names it, or a file that the HTML names has redirected to it."""
        with self._lock:
            is_named = request.redirected_from in self._requests_for_named_files or (
                request.resource_type in _FILES and urls.resolve(request.url) in self._named_files
            )
            if is_named:
                self._requests_for_named_files.add(request.id)
            return is_named

    def _could_change_the_site(self, request: BrowserRequest) -> bool:
        is_posted = request.method == "POST"
        if request.resource_type == "Document":
            return is_posted or is_action_url(request.url)
        if is_posted and is_a_write(request.url, request.headers, request.body):
            return True
        return is_a_scripts_action(request.url, self._page.url)

    def _would_log_out(self, request: BrowserRequest) -> bool:
        """A script file may well be called logout.js."""
        is_a_script_file = request.resource_type == "Script" and request.url.partition("?")[0].endswith(".js")
        return self._is_confined and not is_a_script_file and is_logout(request.url, None)

    def _response(self, request: BrowserRequest) -> Response:
        chain = self._chain_for(request)
        self._check_robots(chain.url)
        with self._lock:
            is_repeated = request.url in self._requested  # The page is polling, so it needs a fresh response.
            self._requested.add(request.url)
        if request.method != "GET" or is_repeated:
            return self._download(request, chain)
        if request.resource_type in _FILES:
            return self._shared_file(request, chain)
        if self._uses_the_login(request):  # A kept response would hide that the session has ended, or been renewed.
            return self._download(request, chain)
        return self._shared_data(request, chain)

    def _chain_for(self, request: BrowserRequest) -> RedirectChain:
        with self._lock:
            if len(self._chains) >= MAX_REQUESTS:
                raise Rejected(Reason.TOO_LARGE)
            if chain := self._chains.get(request.redirected_from or ""):
                chain.follow(request.url, is_permanent=False)
            elif address := urls.resolve(request.url):
                chain = RedirectChain(address)
            else:
                raise Rejected(Reason.OUT_OF_SCOPE)
            self._chains[request.id] = chain
        # The browser has the cookies that the page set, but not those of the redirects that led to the page.
        in_browser = {pair.partition("=")[0].strip() for pair in request.headers.get("cookie", "").split(";")}
        chain.cookies.clear()
        for cookie in self._page.cookies:
            if cookie.name not in in_browser:
                chain.cookies.set_cookie(cookie)
        return chain

    def _shared_file(self, request: BrowserRequest, chain: RedirectChain) -> Response:
        key = self._session.access, request.url, request.headers.get("origin")
        request.handle.is_queued = True
        with self._shared.download_lock(key):
            request.handle.is_queued = False
            if response := self._shared.get(key):
                return response
            response = self._download(request, chain)
            if response.succeeded and not _is_a_web_page(response) and "Set-Cookie" not in response.headers:
                # With this header, each tab also keeps the file, and its compiled code.
                response = _with_cache_control(response, _FOREVER)
                self._shared.put(key, response)
            return response

    def _shared_data(self, request: BrowserRequest, chain: RedirectChain) -> Response:
        headers = frozenset(item for item in request.headers.items() if item[0] != "referer")
        key = self._session.access, request.url, headers
        if response := self._shared.get(key):
            return response
        response = self._download(request, chain)
        if _may_be_shared(response):
            self._shared.put(key, response)
        return response

    def _download(self, request: BrowserRequest, chain: RedirectChain) -> Response:
        headers = {name: value for name, value in request.headers.items() if name not in _SET_BY_THE_TRANSPORT}
        if not self.may_reach(request.url):
            headers = plain_headers(headers, self._page.url)
        if (self._is_confined or self._site.login) and not self._session.access.may_see_credentials(request.url):
            headers.pop("cookie", None)  # A browser gives the site's cookies to its other ports and subdomains.
            chain.cookies.clear()
        request.handle.is_queued = True  # It may wait for a login.
        outgoing = self._session.request(chain, self._site.max_bytes, headers)
        request.handle.is_queued = False
        outgoing = replace(outgoing, method=request.method, body=request.body, reads_errors=True, handle=request.handle)
        response = self._session.client.get(outgoing)
        if not response.is_whole:
            raise Rejected(Reason.UNSUPPORTED_TYPE if response.is_media else Reason.TOO_LARGE)
        return response

    def _note_rejection(self, request: BrowserRequest, reason: Reason) -> None:
        if reason.status is Status.SKIPPED:
            self._note_request(request, Severity.MINOR, reason.meaning, is_refused=True)
        else:
            self._note_request(request, self._severity_of(request, reason, None), "no response")

    def _note_response(self, request: BrowserRequest, response: Response) -> None:
        is_script = request.resource_type == "Script"
        was_sent_to_log_in = request.redirected_from and LOGIN_URL.search(request.url)
        if self._uses_the_login(request) and (response.status in LOCKED or was_sent_to_log_in):
            self._note_request(request, Severity.MAJOR, WANTS_A_LOGIN)
        elif response.status >= HTTPStatus.BAD_REQUEST:
            is_missing = response.failure is Reason.NOT_FOUND and not is_script
            severity = Severity.MISSING if is_missing else self._severity_of(request, response.failure, response.status)
            self._note_request(request, severity, f"HTTP {response.status}")
        elif response.succeeded and _is_a_web_page(response) and (is_script or was_sent_to_log_in):
            # A server of single-page apps answers a missing script with the app's shell.
            self._note_request(request, Severity.MAJOR, "it is a web page")

    def _note_request(
        self, request: BrowserRequest, severity: Severity, cause: str, *, is_refused: bool = False
    ) -> None:
        if request.resource_type not in ("Stylesheet", "Document"):
            self.note(severity, cause, request.url, is_refused=is_refused)

    def _severity_of(self, request: BrowserRequest, reason: Reason | None, status: int | None) -> Severity:
        may_pass = self._is_own(request.url) and backoff.is_transient(reason, status)
        return Severity.TRANSIENT if may_pass else Severity.MAJOR

    def _uses_the_login(self, request: BrowserRequest) -> bool:
        return bool(self._session.keeper) and self._session.access.may_see_credentials(request.url)

    def _is_own(self, url: str) -> bool:
        return urls.origin_of(url) == urls.origin_of(self._page.url)


def _is_a_web_page(response: Response) -> bool:
    return (response.header("Content-Type") or "").lower().startswith("text/html")


def _may_be_shared(response: Response) -> bool:
    """Whether data looks like a file, and not like a reply to this one request."""
    headers = response.headers
    rules = f"{headers.get('Cache-Control', '')} {headers.get('Vary', '')}".lower()
    if "Set-Cookie" in headers or any(word in rules for word in ("no-store", "referer", "*")):
        return False
    is_versioned = "ETag" in headers or "Last-Modified" in headers or "max-age" in rules
    return (response.status == HTTPStatus.OK and is_versioned) or response.failure is Reason.NOT_FOUND


def _with_cache_control(response: Response, value: str) -> Response:
    headers = HTTPHeaderDict(response.headers)
    for name in ("Vary", "Pragma", "Expires", "Age", "Date"):
        headers.discard(name)
    headers["Cache-Control"] = value
    return replace(response, headers=headers)
