"""A ticket is the proof of a login. A keeper holds the current ticket for all the threads of a task."""

import math
import threading
import time
from collections.abc import Callable, Collection, Mapping, MutableMapping
from dataclasses import dataclass, field
from http import HTTPStatus

from requests import Request
from requests.cookies import RequestsCookieJar, get_cookie_header

from sitedex.reasons import Reason, Rejected

LOCKED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, 419, 440)  # 419 and 440 mean "expired" in Laravel and IIS.
WANTS_A_LOGIN = "it asks for a login"  # Describes a script's request that was refused for lack of a session.


class LoginFailed(Exception):
    """Another try would not help, and might lock the account. The message is for the user, and holds no secret."""


@dataclass(frozen=True, eq=False, repr=False)
class Ticket:
    """The cookies, headers or browser storage that prove a login."""

    cookies: RequestsCookieJar = field(default_factory=RequestsCookieJar)
    session_cookies: Collection[str] = ()  # Names of the cookies that a later response may replace.
    headers: Mapping[str, str] = field(default_factory=dict)
    renew_at: float = math.inf  # By time.monotonic.
    script_cookies: Collection[str] = ()  # Names of the cookies that a page's scripts may read.
    storage: str = "{}"  # What the login page stored, as JSON.
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def add_to(self, headers: MutableMapping[str, str], url: str) -> None:
        """Adds the ticket's headers and cookies. A cookie that the request has already is newer, so it is kept."""
        headers.update(self.headers)
        if own := self._cookie_pairs(url):
            pairs = [pair for pair in headers.get("Cookie", "").split("; ") if pair]
            names = {pair.partition("=")[0] for pair in pairs}
            headers["Cookie"] = "; ".join(pairs + [pair for pair in own if pair.partition("=")[0] not in names])

    def cookies_for_scripts(self, url: str) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in self._cookie_pairs(url))
        return {name: value for name, _, value in pairs if name in self.script_cookies}

    def take_new_values(self, received: RequestsCookieJar) -> None:
        """Some servers extend a session by replacing its cookie."""
        with self._lock:
            for cookie in [cookie for cookie in received if cookie.name in self.session_cookies]:
                self.cookies.set_cookie(cookie)
                received.clear(cookie.domain, cookie.path, cookie.name)

    def _cookie_pairs(self, url: str) -> list[str]:
        with self._lock:
            header = get_cookie_header(self.cookies, Request(url=url))  # type: ignore[no-untyped-call]
        return header.split("; ") if header else []


LoginStep = Callable[[], Ticket]  # Logs in afresh. Raises LoginFailed, or Rejected if the server gave no answer.


class TicketKeeper:
    """Logs in when a ticket is first needed, while other threads wait. After a failure it never tries again."""

    def __init__(self, log_in: LoginStep) -> None:
        self.failure: str | None = None
        self._log_in = log_in
        self._ticket: Ticket | None = None
        self._lock = threading.Lock()

    def ticket(self) -> Ticket:
        with self._lock:
            if not self.failure and (self._ticket is None or self._ticket.renew_at <= time.monotonic()):
                try:
                    self._ticket = self._log_in()
                except LoginFailed as error:
                    self.failure = str(error)
            if self.failure or self._ticket is None:
                raise Rejected(Reason.LOGIN_FAILED)
            return self._ticket

    def is_current(self, ticket: Ticket) -> bool:
        return ticket is self._ticket

    def discard(self, ticket: Ticket) -> None:
        """The next request logs in again, unless another thread has already done so."""
        with self._lock:
            if ticket is self._ticket:
                self._ticket = None
