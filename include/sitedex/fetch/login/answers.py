"""Compares responses, to tell a page's own content from the notice that a site shows when a session has ended."""

import math
from dataclasses import dataclass
from typing import Self

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.logout import is_logout
from sitedex.fetch.http.tickets import LOCKED, WANTS_A_LOGIN
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.scan.block_pages import is_login_link
from sitedex.reasons import Reason

# Without a session, some sites answer that a page does not exist, or redirect to their home page.
_HIDDEN = (Reason.NOT_FOUND, Reason.SOFT_404, Reason.TEMPORARY_REDIRECT)
_WORDS_IN_A_NOTICE = 60
_NEARLY_ALL = 0.8
_SIMILAR = 0.5  # The share of their words that two notices have in common, if each names its own page.


@dataclass(frozen=True)
class Answer:
    url: str  # This and `destination` have no query, because a login URL's query often names the page to return to.
    destination: str | None  # Where its redirects end.
    reason: Reason | None
    status: int | None
    is_unchanged: bool
    fingerprints: tuple[str, ...]
    words: frozenset[str]  # Empty unless the page has little text.
    length: float  # In words. Infinite if it has much text, or was not read.
    offers_login: bool | None  # None if its links were not read.
    offers_logout: bool
    refused_calls: frozenset[str]  # The requests of its scripts that asked for a login.

    @classmethod
    def of(cls, claim: Claim, result: FetchResult, site: Site) -> Self:
        end = result.target or result
        info, scan = result.info, end.scan
        if end.info.reason is Reason.MAINTENANCE_PAGE:  # Every page shows it too, but the session is not the cause.
            scan = None
        last_url = info.redirects[-1] if info.redirects else claim.url
        is_respelled = urls.twin_key(last_url).rstrip("/") == urls.twin_key(claim.url).rstrip("/")
        links = {link.url: link.text for link in scan.links} | scan.action_links if scan else {}
        form = site.login and site.login.url
        known = [claim.indexed_fingerprint] if info.is_unchanged else []
        words = scan.brief_text.split() if scan and scan.brief_text is not None else None
        failures = end.info.script_failures or [end.info.detail or ""]
        return cls(
            url=_place(claim.url),
            destination=None if is_respelled else _place(last_url),
            reason=info.reason,
            status=info.http_status,
            is_unchanged=info.is_unchanged,
            fingerprints=tuple(filter(None, scan.fingerprints if scan else known)),
            words=frozenset(words or ()),
            length=math.inf if words is None else len(words),
            offers_login=any(url == form or is_login_link(url, links[url]) for url in links) if scan else None,
            offers_logout=any(is_logout(url, text) for url, text in links.items()),
            refused_calls=frozenset(each for each in failures if each.endswith(WANTS_A_LOGIN)),
        )

    @property
    def is_locked(self) -> bool:
        if self.reason is Reason.SCRIPT_FAILED:
            return bool(self.refused_calls)
        return self.reason is Reason.LOGIN_PAGE or self.status in LOCKED

    @property
    def is_hidden(self) -> bool:
        return self.reason in _HIDDEN

    @property
    def is_short(self) -> bool:
        return self.length < _WORDS_IN_A_NOTICE

    def newly_offers_login(self, other: Self) -> bool:
        return bool(self.offers_login) and other.offers_login is False

    def points_to_a_login(self, ordinary: Self) -> bool:
        return self.is_short and self.newly_offers_login(ordinary)

    def is_like(self, other: Self) -> bool:
        if self.destination or other.destination:
            return self.destination == other.destination
        if self.fingerprints or other.fingerprints:
            return not set(self.fingerprints).isdisjoint(other.fingerprints)
        is_blank = self.is_short and other.is_short
        return (is_blank or self.is_locked or self.is_hidden) and (self.reason, self.status) == (
            other.reason,
            other.status,
        )

    def resembles(self, other: Self) -> bool:
        return self.is_like(other) or self._share_of_words(other) >= _SIMILAR

    def repeats(self, other: Self) -> bool:
        """Stricter than `resembles`."""
        return self.is_like(other) or (self.is_short and self._share_of_words(other) >= _NEARLY_ALL)

    def has_lost(self, content: Self) -> bool:
        """Whether this answer lacks the content that the same page showed at another time."""
        if self.is_locked or self.is_hidden or self.destination or self.refused_calls - content.refused_calls:
            return True
        has_shrunk = self.length < content.length / 2
        return (has_shrunk or self.newly_offers_login(content)) and not self.is_like(content)

    def has_become(self, other: Self, before: Self) -> bool:
        """Whether the page has changed from `before`, and now shows what `other` shows."""
        if self.is_unchanged or self.is_like(before):
            return False
        if self.is_like(other) or (self.newly_offers_login(before) and other.offers_login):
            return True
        likeness = self._share_of_words(other)
        return likeness >= _SIMILAR and likeness > self._share_of_words(before) + (1 - likeness) / 2

    def _share_of_words(self, other: Self) -> float:
        return len(self.words & other.words) / len(self.words | other.words) if self.words and other.words else 0


def _place(url: str) -> str:
    return url.partition("?")[0]
