"""Sends a task's requests: it follows redirects, and decides which credentials and cookies each request carries."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Self
from urllib.parse import quote

from requests.cookies import RequestsCookieJar

from sitedex.actions import is_action_url
from sitedex.discover.logout import is_logout
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.tickets import TicketKeeper
from sitedex.fetch.http.transport import Request, Response, Transport
from sitedex.fetch.secret_values import secret_cookies
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.frontier import AddedBy

_PERMANENT = {HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.PERMANENT_REDIRECT}
_REDIRECTS = _PERMANENT | {HTTPStatus.FOUND, HTTPStatus.SEE_OTHER, HTTPStatus.TEMPORARY_REDIRECT}
_PRINTABLE_ASCII = "".join(map(chr, range(0x20, 0x7F)))


@dataclass(frozen=True)
class Session:
    """A task has one session, which all its threads share.

    A cookie that a page sets is kept only through that page's redirects. Otherwise a link that switches the language
    would change every page that is fetched after it.
    """

    client: PoliteClient | Transport
    access: Access
    keeper: TicketKeeper | None = None  # For a site that has a login.

    def for_added(self, url: str, added_by: AddedBy) -> Self:
        """The session for a URL that was added singly, which is trusted as far as whoever added it."""
        return replace(self, access=self.access.for_added(url, added_by))

    def get(
        self,
        chain: RedirectChain,
        max_bytes: int,
        conditions: Mapping[str, str] | None = None,
        *,
        check_robots: Callable[[str], None] = lambda _: None,
        allows_truncation: bool = False,
        reads_refusals: bool = False,
        reads_only_pages: bool = False,
    ) -> Response:
        """The first response that is not a redirect. The conditional headers go to the chain's first URL only."""
        while True:
            chain.check(chain.url)
            self._check_that_it_only_reads(chain)
            check_robots(chain.url)
            chain.note_request()
            request = self.request(chain, max_bytes, {} if chain.has_moved else conditions or {})
            request = replace(request, allows_truncation=allows_truncation, reads_refusals=reads_refusals)
            response = self.client.get(replace(request, reads_only_pages=reads_only_pages))
            chain.first_status = chain.first_status or response.status
            if not follow_redirect(chain, response):
                return response

    def request(self, chain: RedirectChain, max_bytes: int, headers: Mapping[str, str]) -> Request:
        """For the chain's last URL, with the credentials and the trust that it may have."""
        sends_credentials = self.access.may_see_credentials(chain.url) and not chain.was_downgraded
        headers = {**headers, **(self.access.credentials if sends_credentials else {})}
        is_trusted, is_twin = self.access.trusts(chain.url), self.access.trusts_a_twin_of(chain.url)
        request = Request(chain.address, headers, chain.cookies, max_bytes, is_trusted, sends_credentials, is_twin)
        if self.keeper and sends_credentials:
            return replace(request, ticket=self.keeper.ticket())
        if self.keeper and any(map(self.access.may_see_credentials, chain.hops)):
            return replace(request, cookies=RequestsCookieJar())  # Else another port or subdomain would get them.
        return request

    def _check_that_it_only_reads(self, chain: RedirectChain) -> None:
        """Refuses action and logout URLs. It applies to pages, robots.txt and probes, but not to a login."""
        if is_action_url(chain.address):
            raise Rejected(Reason.ACTION_LINK)
        has_a_session = bool(self.keeper or self.access.credentials) and self.access.may_see_credentials(chain.url)
        if has_a_session and chain.has_moved and is_logout(chain.address, None):
            raise Rejected(Reason.LOGIN_LINK)


def follow_redirect(chain: RedirectChain, response: Response) -> bool:
    """False if the response is no redirect."""
    chain.secrets |= secret_cookies(response.cookies, chain.hops[0])
    if response.status in _REDIRECTS:
        chain.follow(_location(response), is_permanent=response.status in _PERMANENT)
    return response.status in _REDIRECTS


def _location(response: Response) -> str:
    """Servers send raw bytes, which arrive as Latin-1. They are sent back percent-encoded, whatever their encoding."""
    if (location := response.header("Location")) is None:
        raise Rejected(Reason.BAD_REDIRECT, "no Location header")
    return quote(location, safe=_PRINTABLE_ASCII, encoding="latin-1")
