"""Notices that a session has ended, has it renewed, and fetches the page again.

A page that asks for a login may just be forbidden to this account. So it causes a new login at once only if the last
renewal helped. Otherwise a witness, which is a page that worked earlier, is requested again. If the witness fails too,
the session has ended. This test reads no wording, so it also works for a redirect or a notice in any language.
"""

import threading
from collections import deque
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.politeness import Politeness
from sitedex.fetch.http.tickets import LOCKED, Ticket, TicketKeeper
from sitedex.fetch.login.answers import Answer
from sitedex.fetch.login.attempts import LoginAttempts
from sitedex.fetch.login.given_cookie import EarlierCrawls, Fetch, SessionProof, earlier_crawls, has_a_session
from sitedex.fetch.login.steps import login_step
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.scan.block_pages import LOGIN_URL
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.frontier import Role
from sitedex.store.state.workers import Worker

MAX_TRIES = 10  # For one page. Other threads may use up a short session before the page has its turn.
_TRIES_TO_REOPEN = 4  # For one witness, and for the same reason.
_NOTICES_REMEMBERED = 20
_LARGEST_WITNESS = 1_000_000  # Bytes. It may be downloaded many times.


@dataclass(frozen=True)
class _Witness:
    """A page that worked, and how it answered then."""

    claim: Claim
    answer: Answer


class SessionRenewal:
    def __init__(self, worker: Worker, client: PoliteClient, politeness: Politeness) -> None:
        self._site = worker.run.site
        self._attempts = LoginAttempts(worker, politeness, *login_step(worker.run, client))
        self.keeper = TicketKeeper(self._attempts.log_in)
        earlier = EarlierCrawls() if self._site.login else earlier_crawls(worker.run)
        self._indexed, self._page_with_logout = earlier.fingerprints, earlier.page_with_logout
        needs_proof = not (self._site.login or worker.run.job.allow_deletions) and has_a_session(worker.run)
        self._proof = SessionProof(worker.run) if needs_proof else None
        self._lock = threading.Lock()
        self._last_renewal_helped = True
        self._locked_start_urls: set[str] = set()
        self._has_opened_a_page = False
        # Only a page that a renewal has opened is sure to be private.
        self._witnesses: dict[Literal["first", "latest", "private"], _Witness] = {}
        self._notices: deque[Answer] = deque(maxlen=_NOTICES_REMEMBERED)  # The answers that ended sessions got.

    def fetch(self, claim: Claim, fetch: Fetch) -> FetchResult:
        earlier = None
        for _ in range(MAX_TRIES):
            ticket = self.keeper.ticket()
            result = fetch(claim)
            answer = Answer.of(claim, result, self._site)
            if not (self._is_in_doubt(claim, answer, earlier) and self._renews(ticket, claim, answer, fetch)):
                self._note_success(claim, result, answer, earlier)
                return result
            earlier = answer
        raise Rejected(Reason.LOGIN_PAGE, "its session kept ending")

    def check_hop(self, claim: Claim, url: str) -> None:
        """Refuses a request for the login page, which might start another session."""
        if url not in self._site.start_urls and _is_login_form(self._site, url):
            raise Rejected(Reason.LOGIN_LINK if url == claim.url else Reason.LOGIN_PAGE)

    def _is_in_doubt(self, claim: Claim, answer: Answer, earlier: Answer | None) -> bool:
        with self._lock:
            latest, notices = self._witnesses.get("latest"), list(self._notices)
        # Some apps make the same forbidden call on every page.
        known_refusals = latest.answer.refused_calls if latest else ()
        if answer.is_locked or answer.refused_calls.difference(claim.script_failures or (), known_refusals):
            return True
        if claim.role is not Role.PAGE or answer.is_unchanged:
            return False
        if answer.is_hidden or any(map(answer.resembles, notices)):
            return True
        if earlier and answer.is_like(earlier):  # Two sessions got this answer, so it is the page's own.
            return False
        if answer.destination or (claim.has_document and answer.reason is Reason.NOINDEX):
            return True
        if claim.has_document and claim.indexed_fingerprint in answer.fingerprints:
            return False
        if answer.is_short or not answer.fingerprints or answer.offers_logout:
            return answer.is_short
        return claim.has_document or bool(
            latest and (answer.is_like(latest.answer) or answer.newly_offers_login(latest.answer))
        )

    def _note_success(self, claim: Claim, result: FetchResult, answer: Answer, earlier: Answer | None) -> None:
        end = result.target or result
        if claim.role is not Role.PAGE or end.info.reason not in (None, Reason.NOINDEX):
            return
        url = result.info.redirects[-1] if result.info.redirects else claim.url
        page = replace(claim, url=url, etag=None, last_modified=None)
        witness = _Witness(page, Answer.of(page, end, self._site))
        with self._lock:
            self._has_opened_a_page = True
            if (end.info.size_bytes or 0) <= _LARGEST_WITNESS or not self._witnesses:
                self._witnesses.setdefault("first", witness)
                self._witnesses["latest"] = witness
            if earlier and earlier.has_lost(answer) and not answer.destination:
                self._witnesses["private"], self._last_renewal_helped = witness, True
                self._notices.append(earlier)

    def _renews(self, ticket: Ticket, claim: Claim, answer: Answer, fetch: Fetch) -> bool:
        with self._lock:
            if not self.keeper.is_current(ticket):
                return True
            latest = self._witnesses.get("latest")
            asks_for_a_login = answer.is_locked or bool(latest and answer.points_to_a_login(latest.answer))
            if self._site.login and asks_for_a_login and self._last_renewal_helped:
                self._last_renewal_helped = False
                self.keeper.discard(ticket)
                return True
            if self._site.login and not self._has_opened_a_page and claim.url in self._site.start_urls:
                self._note_locked_start_url(claim, answer)
            private = self._witnesses.get("private")
            witnesses = {each.claim.url: each for each in ([private] if private else self._witnesses.values())}
        if any(self._has_closed(ticket, witness, answer, fetch) for witness in witnesses.values()):
            return True
        indexed = next((url for url in self._indexed if url != claim.url), None)
        shares_its_fate = indexed and indexed not in witnesses and self._shares_its_fate(indexed, claim, answer, fetch)
        if (
            shares_its_fate
            or self._is_logged_out(claim, answer, fetch)
            or (self._proof and self._proof.is_lacking(claim, answer, fetch, asks_for_a_login=asks_for_a_login))
        ):
            self.keeper.discard(ticket)
        return not self.keeper.is_current(ticket)

    def _has_closed(self, ticket: Ticket, witness: _Witness, doubted: Answer, fetch: Fetch) -> bool:
        """Whether the witness fails now, which discards the session.

        A given cookie cannot be renewed, so it needs stronger proof.
        """
        page, before = witness.claim, witness.answer
        now = Answer.of(page, fetch(page), self._site)
        is_lost = now.has_lost(before) if self._site.login else now.reason is Reason.LOGIN_PAGE
        if not (is_lost or now.has_become(doubted, before)):
            return False
        with self._lock:
            self._notices.append(now)
        self.keeper.discard(ticket)
        if self._site.login:
            self._reopen(witness, now, fetch)
        return True

    def _reopen(self, witness: _Witness, closed: Answer, fetch: Fetch) -> None:
        """Tries the witness with new sessions. If none opens it, the session was not the cause, and it is dropped."""
        page = witness.claim
        for tries_left in reversed(range(_TRIES_TO_REOPEN)):
            ticket = self.keeper.ticket()
            if not Answer.of(page, fetch(page), self._site).is_like(closed):
                return
            if tries_left:
                self.keeper.discard(ticket)
        with self._lock:
            self._witnesses = {role: each for role, each in self._witnesses.items() if each.claim.url != page.url}

    def _shares_its_fate(self, url: str, claim: Claim, doubted: Answer, fetch: Fetch) -> bool:
        """Whether a document of an earlier crawl now gets the same answer that this page got."""
        if not (doubted.is_locked or (claim.has_document and claim.indexed_fingerprint not in doubted.fingerprints)):
            return False
        now = self._fresh_answer(url, claim, fetch)
        is_changed = self._indexed[url] not in now.fingerprints
        is_merged = now.destination == doubted.url or doubted.destination == now.url
        return is_changed and not is_merged and now.reason is not Reason.NOT_FOUND and now.repeats(doubted)

    def _is_logged_out(self, claim: Claim, doubted: Answer, fetch: Fetch) -> bool:
        """Whether a document has closed, and a start page that offered to log out now offers only to log in."""
        if not (self._page_with_logout and claim.has_document and (doubted.is_locked or doubted.is_hidden)):
            return False
        now = self._fresh_answer(self._page_with_logout, claim, fetch)
        return bool(now.offers_login) and not now.offers_logout

    def _fresh_answer(self, url: str, claim: Claim, fetch: Fetch) -> Answer:
        page = claim.afresh(url)
        return Answer.of(page, fetch(page), self._site)

    def _note_locked_start_url(self, claim: Claim, answer: Answer) -> None:
        """Fails the login if every start URL stays locked. Some sites give no other sign of a wrong password."""
        if answer.is_locked:
            self._locked_start_urls.add(claim.url)
        if self._locked_start_urls.issuperset(self._site.web_start_urls):
            refusal = f"answers with HTTP {status}" if (status := answer.status) in LOCKED else "asks for one"
            message = f"after the login with the Connection {self._site.conn_id!r}, {claim.url} still {refusal}"
            self._attempts.record_failure(message)
            self.keeper.failure = message


def _is_login_form(site: Site, url: str) -> bool:
    """Whether the URL is the login page, with any query. False if it may also show content, as index.php does."""
    address = urls.twin_key(site.login.url if site.login and site.login.url else "").partition("?")[0].rstrip("/")
    is_only_a_form = LOGIN_URL.search(address.partition("/")[2]) is not None
    return is_only_a_form and urls.twin_key(url).partition("?")[0].rstrip("/") == address
