"""Follows one URL through its redirects, with the cookies that they set."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import quote

from requests.cookies import RequestsCookieJar

from sitedex import urls
from sitedex.config import MAX_REDIRECTS
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.transport import Request, Response, Transport
from sitedex.reasons import Reason, Rejected

_PERMANENT = {HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.PERMANENT_REDIRECT}
_REDIRECTS = _PERMANENT | {HTTPStatus.FOUND, HTTPStatus.SEE_OTHER, HTTPStatus.TEMPORARY_REDIRECT}
_REFUSED_BY_BROWSERS = ("about:", "blob:", "data:", "file:", "javascript:")
_PRINTABLE_ASCII = "".join(map(chr, range(0x20, 0x7F)))


class RedirectChain:
    """`check` sees each URL before it is requested, and raises Rejected to stop there."""

    def __init__(
        self, client: PoliteClient | Transport, access: Access, url: str, check: Callable[[str], None] = lambda _: None
    ) -> None:
        self.hops = [url]
        self.is_permanent = True
        self.first_status: int | None = None
        self._client = client
        self._access = access
        self._check = check
        self._address = url  # Unlike the last hop, it keeps a session id that the server put there.
        self._cookies = RequestsCookieJar()
        self._requested: set[object] = set()
        self._was_secure = self._stepped_down = False

    @property
    def url(self) -> str:
        return self.hops[-1]

    @property
    def has_moved(self) -> bool:
        return self.url != self.hops[0]

    def get(
        self, max_bytes: int, conditions: Mapping[str, str] | None = None, *, takes_a_part: bool = False
    ) -> Response:
        """The first answer that is not a redirect. The conditions apply to the first URL alone."""
        while True:
            self._check(self.url)
            request = self._next_request(max_bytes, {} if self.has_moved else conditions or {})
            response = self._client.get(replace(request, takes_a_part=takes_a_part))
            self.first_status = self.first_status or response.status
            if response.status not in _REDIRECTS:
                return response
            self.follow(_location(response), is_permanent=response.status in _PERMANENT)

    def follow(self, location: str, *, is_permanent: bool) -> None:
        address = urls.resolve(location, self._address)
        if address is None and _opens_an_app(location):
            raise Rejected(Reason.APP_REDIRECT, f"{location.partition(':')[0][:100]}:")
        if address is None or len(address) > urls.MAX_URL_LENGTH:
            raise Rejected(Reason.BAD_REDIRECT, location.rpartition("@")[2][:100])
        self._address = address
        self.hops.append(urls.identify(address))
        self.is_permanent &= is_permanent
        if len(self.hops) > MAX_REDIRECTS + 1:
            raise Rejected(Reason.REDIRECT_LOOP, f"more than {MAX_REDIRECTS} redirects")

    def _next_request(self, max_bytes: int, conditions: Mapping[str, str]) -> Request:
        state = self._address, *((cookie.name, cookie.value) for cookie in self._cookies)
        if state in self._requested:
            raise Rejected(Reason.REDIRECT_LOOP)
        self._requested.add(state)
        is_secure = self.url.startswith("https:")
        self._stepped_down |= self._was_secure and not is_secure
        self._was_secure |= is_secure
        is_home = self._access.is_home(self.url) and not self._stepped_down
        headers = {**conditions, **(self._access.credentials if is_home else {})}
        return Request(self._address, headers, self._cookies, max_bytes, self._access.trusts(self.url), is_home)


def _opens_an_app(location: str) -> bool:
    return urls.has_another_scheme(location) and not location.strip().lower().startswith(_REFUSED_BY_BROWSERS)


def _location(response: Response) -> str:
    """Servers send raw bytes, which arrive as Latin-1; they go back escaped, whatever their encoding."""
    if (location := response.header("Location")) is None:
        raise Rejected(Reason.BAD_REDIRECT, "no Location header")
    return quote(location, safe=_PRINTABLE_ASCII, encoding="latin-1")
