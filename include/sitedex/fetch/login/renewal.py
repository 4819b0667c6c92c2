"""Notices that a session has ended, has it renewed, and fetches the page again.

A page that asks for a login may also be one that this account can never see. So a renewal is made on a page's word
alone only if the last one helped. Otherwise a page that worked earlier is requested again, and must now fail too.
"""

import threading
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http.tickets import LOCKED, WANTS_A_LOGIN, Ticket, TicketKeeper
from sitedex.fetch.login.attempts import LoginAttempts
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.reasons import Reason, Rejected
from sitedex.store.frontier import Role

MAX_TRIES = 10  # For one page. Other threads may use up a short session before the page has its turn.
_HIDDEN = (Reason.NOT_FOUND, Reason.SOFT_404, Reason.TEMPORARY_REDIRECT)

Fetch = Callable[[Claim], FetchResult]


class SessionRenewal:
    def __init__(self, site: Site, attempts: LoginAttempts) -> None:
        self.keeper = TicketKeeper(attempts.log_in)
        self._site = site
        self._attempts = attempts
        self._lock = threading.Lock()
        self._last_renewal_helped = True
        self._locked_start_urls: set[str] = set()
        self._has_opened_a_page = False
        # Pages that worked. Only one that a renewal has opened is sure to be private.
        self._witnesses: dict[Literal["first", "latest", "private"], Claim] = {}

    def fetch(self, claim: Claim, fetch: Fetch) -> FetchResult:
        for earlier_tries in range(MAX_TRIES):
            ticket = self.keeper.ticket()
            result = fetch(claim)
            is_in_doubt = _is_locked(result) or _may_be_hidden(claim, result) or self._has_a_new_refusal(claim, result)
            if not (is_in_doubt and self._renews(ticket, claim, result, fetch)):
                self._note_success(claim, result, was_locked=earlier_tries > 0 and not is_in_doubt)
                return result
        raise Rejected(Reason.LOGIN_PAGE, "its session kept ending")

    def check_hop(self, claim: Claim, url: str) -> None:
        """The login page is not requested again: that would prove nothing, and might start another session."""
        if url not in self._site.start_urls and _is_login_form(self._site, url):
            raise Rejected(Reason.LOGIN_LINK if url == claim.url else Reason.LOGIN_PAGE)

    def _has_a_new_refusal(self, claim: Claim, result: FetchResult) -> bool:
        """Some apps make the same forbidden call on every page."""
        pages = [claim, self._witnesses.get("latest", claim)]
        return bool(_refusals(result).difference(*(page.script_failures or () for page in pages)))

    def _note_success(self, claim: Claim, result: FetchResult, *, was_locked: bool) -> None:
        if claim.role is not Role.PAGE or not _is_open(result.target or result):
            return
        url = result.info.redirects[-1] if result.info.redirects else claim.url
        page = replace(
            claim,
            url=url,
            etag=None,
            last_modified=None,
            script_failures=(result.target or result).info.script_failures,
        )
        with self._lock:
            self._has_opened_a_page = True
            self._witnesses.setdefault("first", page)
            self._witnesses["latest"] = page
            if was_locked:
                self._witnesses["private"], self._last_renewal_helped = page, True

    def _renews(self, ticket: Ticket, claim: Claim, result: FetchResult, fetch: Fetch) -> bool:
        with self._lock:
            if not self.keeper.is_current(ticket):
                return True
            if _is_locked(result) and self._last_renewal_helped:
                self._last_renewal_helped = False
                self.keeper.discard(ticket)
                return True
            if not self._has_opened_a_page and claim.url in self._site.start_urls:
                self._note_locked_start_url(claim, result)
            private = self._witnesses.get("private")
            witnesses = {page.url: page for page in ([private] if private else self._witnesses.values())}
        if closed := next((page for page in witnesses.values() if _has_closed(page, fetch(page))), None):
            self.keeper.discard(ticket)
            if _has_closed(
                closed, fetch(closed)
            ):  # The login was not the cause, so this page must not ask for another.
                self._forget(closed)
        return not self.keeper.is_current(ticket)

    def _forget(self, page: Claim) -> None:
        with self._lock:
            self._witnesses = {role: each for role, each in self._witnesses.items() if each.url != page.url}

    def _note_locked_start_url(self, claim: Claim, result: FetchResult) -> None:
        """Some sites answer a wrong password as they do a right one."""
        if _is_locked(result):
            self._locked_start_urls.add(claim.url)
        if self._locked_start_urls.issuperset(self._site.web_start_urls):
            refusal = f"answers with HTTP {status}" if (status := result.info.http_status) in LOCKED else "asks for one"
            message = f"after the login with the Connection {self._site.conn_id!r}, {claim.url} still {refusal}"
            self._attempts.record_failure(message)
            self.keeper.failure = message


def _is_login_form(site: Site, url: str) -> bool:
    """With any query. False where the form's address may also show content, as a home page or an index.php does."""
    address = urls.twin_key(site.login.url if site.login and site.login.url else "").partition("?")[0].rstrip("/")
    is_only_a_form = LOGIN_URL.search(address.partition("/")[2]) is not None
    return is_only_a_form and urls.twin_key(url).partition("?")[0].rstrip("/") == address


def _is_open(result: FetchResult) -> bool:
    return result.info.reason in (None, Reason.NOINDEX)


def _is_locked(result: FetchResult) -> bool:
    if result.info.reason is Reason.SCRIPT_FAILED:
        return bool(_refusals(result))
    return result.info.reason is Reason.LOGIN_PAGE or result.info.http_status in LOCKED


def _refusals(result: FetchResult) -> set[str]:
    """The requests of a rendered page's scripts that asked for a login."""
    info = (result.target or result).info
    return {each for each in info.script_failures or [info.detail or ""] if each.endswith(WANTS_A_LOGIN)}


def _may_be_hidden(claim: Claim, result: FetchResult) -> bool:
    """To a stranger, some sites deny that a page exists, or show their home page."""
    reason = result.info.reason
    return claim.role is Role.PAGE and (reason in _HIDDEN or (reason is Reason.NOINDEX and claim.has_document))


def _has_closed(page: Claim, result: FetchResult) -> bool:
    has_a_new_refusal = bool(_refusals(result).difference(page.script_failures or ()))
    return _is_locked(result) or result.info.reason in _HIDDEN or has_a_new_refusal
