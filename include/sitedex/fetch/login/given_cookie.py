"""A session that the user has opened, and gives as a Cookie header. It can end, but cannot be renewed."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from msgspec.structs import replace

from sitedex.discover.logout import is_logout
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.tickets import LoginFailed, LoginStep, Ticket
from sitedex.fetch.login.answers import Answer
from sitedex.fetch.result import Claim, FetchResult
from sitedex.reasons import Reason
from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run

SQL = Queries(__file__)
_NEIGHBOURS = 10  # On each side of a URL, in alphabetical order.
_OTHERS = 30

Fetch = Callable[[Claim], FetchResult]


@dataclass(frozen=True)
class EarlierCrawls:
    """What earlier crawls saw. It can show that the session had ended before this crawl began."""

    fingerprints: Mapping[str, str] = field(default_factory=dict)  # Of two documents, by URL.
    page_with_logout: str | None = None  # A start page that had a link to log out.


def single_use_step() -> LoginStep:
    tickets = [Ticket()]

    def use_the_cookie() -> Ticket:
        if not tickets:
            raise LoginFailed(
                "the session in the Cookie header has ended, as pages that opened before no longer do; "
                "give a new cookie, or set login; if those pages were withdrawn, allow deletions"
            )
        return tickets.pop()

    return use_the_cookie


def has_a_session(run: Run) -> bool:
    """False if the Cookie header only holds choices, such as a language."""
    access = Access.of_site(run)
    return access.logged_out().credentials != access.credentials


def earlier_crawls(run: Run) -> EarlierCrawls:
    """Empty if the user has approved deletions."""
    if run.job.allow_deletions:
        return EarlierCrawls()
    with run.engine.begin() as connection:
        pages = SQL.indexed_pages(connection, site_id=run.site_id, hosts=list(run.site.start_hosts)).all()
        links = SQL.unfollowed_links_of_start_pages(connection, site_id=run.site_id).all()
    return EarlierCrawls(
        {page.url: page.indexed_fingerprint for page in pages},
        next((link.found_on for link in links if is_logout(link.url, link.link_text)), None),
    )


class SessionProof:
    """Decides whether a document has closed because the session had ended before the crawl, on a partly public site.

    The session is alive if some document still offers to log out, or opens only with the cookie.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self._lock = threading.Lock()
        self._last_proof: list[str] = []
        self._is_lacking = False

    def is_lacking(self, claim: Claim, doubted: Answer, fetch: Fetch, *, asks_for_a_login: bool) -> bool:
        """A page that does not ask for a login counts only if a neighbour gives the same answer, as with a notice."""
        if not claim.has_document or doubted.offers_logout or claim.indexed_fingerprint in doubted.fingerprints:
            return False

        def answer_of(url: str, *, is_logged_out: bool = False) -> Answer:
            page = replace(claim.afresh(url), is_logged_out=is_logged_out)
            return Answer.of(page, fetch(page), self._run.site)

        def shares_its_fate(url: str, fingerprint: str) -> bool:
            now = answer_of(url)
            return fingerprint not in now.fingerprints and now.repeats(doubted)

        def is_a_proof(url: str) -> bool:
            now = answer_of(url)
            is_open = now.reason in (None, Reason.NOINDEX) and not now.repeats(doubted)
            return is_open and (now.offers_logout or answer_of(url, is_logged_out=True).has_lost(now))

        where = {"site_id": self._run.site_id, "hosts": list(self._run.site.start_hosts), "url": claim.url}
        with self._run.engine.connect() as connection:
            near = SQL.neighbours(connection, **where, limit=_NEIGHBOURS).all()
        if not (asks_for_a_login or any(shares_its_fate(page.url, page.indexed_fingerprint) for page in near[:2])):
            return False
        with self._lock:
            if not (self._is_lacking or any(map(is_a_proof, self._last_proof))):
                with self._run.engine.connect() as connection:
                    others = SQL.some_documents(connection, **where, limit=_OTHERS).scalars().all()
                proofs = filter(is_a_proof, dict.fromkeys([*(page.url for page in near), *others]))
                self._last_proof = list(islice(proofs, 1))
                self._is_lacking = not self._last_proof
            return self._is_lacking
