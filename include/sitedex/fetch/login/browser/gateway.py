"""Makes the requests of a login page. It may load scripts from other hosts only until the password is typed."""

from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qsl, urlsplit

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http.client import UNAVAILABLE
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.transport import Response
from sitedex.fetch.login.exchange import refusal_to_go
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.fetch.sources.browser.gateway import BrowserRequest, Gateway
from sitedex.fetch.sources.browser.shared_responses import SharedResponses
from sitedex.reasons import Rejected


@dataclass
class Call:
    """A request that loads a page or posts something."""

    place: str
    is_posted: bool
    is_navigation: bool
    status: int | None = None
    rejection: Rejected | None = None

    @property
    def is_open(self) -> bool:
        return not (self.status or self.rejection)

    @property
    def has_failed(self) -> bool:
        return bool(self.rejection) or (self.status or 0) >= HTTPStatus.BAD_REQUEST


class LoginGateway(Gateway):
    def __init__(self, site: Site, session: Session, url: str) -> None:
        super().__init__(site, session, RedirectChain(url), SharedResponses(), check_robots=lambda _: None)
        self.calls: list[Call] = []  # Emptied when the password is typed.
        self.refusal: str | None = None  # Why a request that may have been the login itself was not sent.
        self.was_sent_away = False
        self._password: str | None = None
        self._is_secure = url.startswith("https:")

    @property
    def posts(self) -> list[Call]:
        return [call for call in self.calls if call.is_posted]

    @property
    def is_busy(self) -> bool:
        """Whether a navigation or the first POST is still open. Later POSTs are ignored, as they may be long polls."""
        return any(call.is_open for call in self.posts[:1] + [call for call in self.calls if call.is_navigation])

    @property
    def failed_call(self) -> Call | None:
        return next((call for call in self.calls[-1:] if call.has_failed), None)

    @property
    def has_delivered_the_password(self) -> bool:
        return bool(self._password) and any(call.status and call.status not in UNAVAILABLE for call in self.posts)

    def guard(self, password: str) -> None:
        self._password, self.calls, self.refusal, self.was_sent_away = password, [], None, False

    def wants(self, request: BrowserRequest) -> bool:
        if not (refusal := self._refusal_of(request)):
            return super().wants(request)
        if request.is_navigation or (request.resource_type in ("XHR", "Fetch") and not self.refusal):
            self.refusal = refusal
        self.was_sent_away |= request.is_navigation
        return False

    def _could_change_the_site(self, request: BrowserRequest) -> bool:
        return not self._may_be_the_login(request) and super()._could_change_the_site(request)

    def _would_log_out(self, request: BrowserRequest) -> bool:
        return self.has_delivered_the_password and super()._would_log_out(request)

    def _may_be_the_login(self, request: BrowserRequest) -> bool:
        """A login's requests look like actions, but are allowed. Once the password is sent, other actions are not."""
        is_sent_on = request.is_navigation and (request.redirected_from or request.method == "POST")
        return not self.has_delivered_the_password or bool(is_sent_on or LOGIN_URL.search(urlsplit(request.url).path))

    def _refusal_of(self, request: BrowserRequest) -> str | None:
        if any(value == self._password for _, value in parse_qsl(urlsplit(request.url).query)):
            return "the form puts the password into a URL, where it would stand in the server's log"
        if self._password or request.is_navigation:
            origin = urls.origin_of(request.url)  # The rest of the URL may hold the password.
            is_downgraded = self._is_secure and not origin.startswith("https:")
            return refusal_to_go(origin, self._session.access, is_downgraded=is_downgraded)
        return None

    def _response(self, request: BrowserRequest) -> Response:
        call = Call(request.url.partition("?")[0], request.method == "POST", request.is_navigation)
        if request.is_navigation or call.is_posted:
            self.calls.append(call)
        try:
            response = super()._response(request)
        except Rejected as rejection:
            call.rejection = rejection
            raise
        call.status = response.status
        if request.is_navigation:
            self.note_document(response, request.url)
        return response
