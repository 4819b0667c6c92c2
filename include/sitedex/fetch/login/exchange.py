"""The requests of a login. They go to no host but the site's and the login's, whatever a server redirects to."""

from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus

from requests.cookies import RequestsCookieJar

from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import UNAVAILABLE
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.session import Session, follow_redirect
from sitedex.fetch.http.tickets import LoginFailed
from sitedex.fetch.http.transport import Response
from sitedex.reasons import Reason, Rejected

MAX_LOGIN_BYTES = 1_000_000
_REPEATS_THE_BODY = (HTTPStatus.TEMPORARY_REDIRECT, HTTPStatus.PERMANENT_REDIRECT)


class Exchange:
    """One try to log in. It begins without cookies."""

    def __init__(self, session: Session, url: str) -> None:
        self.cookies = RequestsCookieJar()
        self._session = session
        self._chain = RedirectChain(url)

    @property
    def url(self) -> str:
        """The URL of the last request, or the one that it redirected to."""
        return self._chain.address

    @property
    def place(self) -> str:
        """The URL to show in a message: without its query, which may hold a token."""
        return self._chain.url.partition("?")[0]

    def get(self) -> Response:
        """Requests `url`, and follows its redirects."""
        while follow_redirect(self._chain, response := self._send({}, None)):
            pass
        return response

    def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Response | None:
        """None if the server redirects. `get` then goes on from there."""
        self._chain.follow(url, is_permanent=False)
        while follow_redirect(self._chain, response := self._send(headers, body)):
            if response.status not in _REPEATS_THE_BODY:
                return None
        return response

    def _send(self, headers: Mapping[str, str], body: bytes | None) -> Response:
        if refusal := refusal_to_go(self.place, self._session.access, is_downgraded=self._chain.was_downgraded):
            raise LoginFailed(refusal)
        request = self._session.request(self._chain, MAX_LOGIN_BYTES, {})
        response = self._session.client.get(
            replace(
                request,
                method="GET" if body is None else "POST",
                headers={**request.headers, **headers},
                cookies=self.cookies,
                body=body,
                allows_truncation=True,
                reads_errors=True,
            )
        )
        check_available(response.status)
        return response


def refusal_to_go(url: str, access: Access, *, is_downgraded: bool) -> str | None:
    """Why a login may not send a request to this URL, or None if it may."""
    if is_downgraded:
        return f"the login leads from https to {url}, which is not secure"
    if not access.may_see_credentials(url):
        return f"the login leads to {url}, which is on neither the site's host nor the login's"
    return None


def check_available(status: int | None) -> None:
    """A server that is down has not judged the password, so it raises Rejected, after which a login is retried."""
    if status in UNAVAILABLE:
        raise Rejected(Reason.HOST_DOWN, f"HTTP {status}")
