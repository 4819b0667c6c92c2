"""The state of one URL on its way through redirects."""

from collections.abc import Callable
from itertools import pairwise
from typing import Self

from requests.cookies import RequestsCookieJar

from sitedex import urls
from sitedex.config import MAX_REDIRECTS
from sitedex.fetch.secret_values import without_values
from sitedex.reasons import Reason, Rejected

_REFUSED_BY_BROWSERS = ("about:", "blob:", "data:", "file:", "javascript:")


class RedirectChain:
    """`check` is called with each URL before it is requested, and raises Rejected to stop there."""

    def __init__(self, url: str, check: Callable[[str], None] = lambda _: None, *, keeps_routes: bool = False) -> None:
        self.hops = [url]
        # What to request. Unlike the last hop, it has no route, and keeps a session id that the server put there.
        self.address = urls.without_route(url)
        self.check = check
        self.cookies = RequestsCookieJar()
        self.secrets: dict[str, str] = {}  # The values of its secret cookies, which no hop may hold.
        self.is_permanent = True
        self.first_status: int | None = None
        self.fragment: str | None = None  # The last one that a redirect gave. It replaces a link's own.
        self.passed_links: set[str] = set()  # Those of the pages whose refresh was followed.
        self._keeps_routes = keeps_routes
        self._requested: set[object] = set()

    @property
    def url(self) -> str:
        return self.hops[-1]

    @property
    def has_moved(self) -> bool:
        return self.url != self.hops[0]

    @property
    def was_downgraded(self) -> bool:
        """Whether any redirect led from https to http."""
        return any(old.startswith("https:") and not new.startswith("https:") for old, new in pairwise(self.hops))

    def follow(self, location: str, *, is_permanent: bool) -> None:
        address = urls.resolve(location, self.address)
        location = without_values(location, self.secrets)
        if address is None and _opens_an_app(location):
            raise Rejected(Reason.APP_REDIRECT, f"{location.partition(':')[0][:100]}:")
        if address is None or len(address) > urls.MAX_URL_LENGTH:
            raise Rejected(Reason.BAD_REDIRECT, urls.without_secrets(location.rpartition("@")[2])[:100])
        self.address = address
        if "#" in location:
            self.fragment = location.partition("#")[2]
        # As in a browser, a Location without a fragment keeps the previous URL's fragment.
        route = urls.route_of(location if "#" in location else self.url) if self._keeps_routes else ""
        self.hops.append(urls.identify(without_values(address, self.secrets)) + route)
        self.is_permanent &= is_permanent
        if len(self.hops) > MAX_REDIRECTS + 1:
            raise Rejected(Reason.REDIRECT_LOOP, f"more than {MAX_REDIRECTS} redirects")

    def again(self) -> Self:
        """Starts over at the first URL."""
        del self.hops[1:]
        self.address, self.is_permanent, self.first_status = urls.without_route(self.url), True, None
        self.fragment = None
        self._requested.clear()
        return self

    def note_request(self) -> None:
        """Raises Rejected on a loop. The same address with new cookies is not a loop."""
        state = self.address, *((cookie.name, cookie.value) for cookie in self.cookies)
        if state in self._requested:
            raise Rejected(Reason.REDIRECT_LOOP)
        self._requested.add(state)


def _opens_an_app(location: str) -> bool:
    return urls.has_another_scheme(location) and not location.strip().lower().startswith(_REFUSED_BY_BROWSERS)
