"""The requests of a login. They go to no host but the site's and the login's, whatever a server redirects to."""

from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus

from requests.cookies import RequestsCookieJar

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
        """Of the last request, or of the redirect that it gave."""
        return self._chain.address

    @property
    def place(self) -> str:
        """The URL for a message. A query may hold a token."""
        return self._chain.url.partition("?")[0]

    def get(self) -> Response:
        """Requests `url`, and follows its redirects."""
        while follow_redirect(self._chain, response := self._send({}, None)):
            pass
        return _unless_unavailable(response)

    def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Response | None:
        """None if the server redirects. `get` then goes on from there."""
        self._chain.follow(url, is_permanent=False)
        while follow_redirect(self._chain, response := self._send(headers, body)):
            if response.status not in _REPEATS_THE_BODY:
                return None
        return _unless_unavailable(response)

    def _send(self, headers: Mapping[str, str], body: bytes | None) -> Response:
        if self._chain.was_downgraded:
            raise LoginFailed(f"the login leads from https to {self.place}, which is not secure")
        if not self._session.access.may_see_credentials(self._chain.url):
            raise LoginFailed(f"the login leads to {self.place}, which is on neither the site's host nor the login's")
        request = self._session.request(self._chain, MAX_LOGIN_BYTES, {})
        return self._session.client.get(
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


def _unless_unavailable(response: Response) -> Response:
    if response.status in UNAVAILABLE:
        raise Rejected(Reason.HOST_DOWN, f"HTTP {response.status}")
    return response
