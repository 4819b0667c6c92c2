"""robots.txt, as RFC 9309 defines it."""

import re
from collections.abc import Iterator
from queue import SimpleQueue

from protego import Protego

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http import backoff
from sitedex.fetch.http.memo import memoized
from sitedex.fetch.http.pacing import PacedTransport
from sitedex.fetch.http.politeness import Politeness
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.session import Session
from sitedex.reasons import AT_ROBOTS, NOT_REQUESTED, Reason, Rejected

MAX_ROBOTS_BYTES = 512 * 1024
_NAMED_AGENT = re.compile(r"^\s*user[- ]?agent\s*:\s*([^\s/#*]+).*", re.IGNORECASE)
# The records that protego knows, with the misspellings that it accepts.
# All others are dropped: protego would end a group at them, against RFC 9309, 2.2.4.
_KNOWN_RECORD = re.compile(
    r"\s*(?:user[- ]?agent|allow|dis+al+[oa]w|diasllow|crawl[- ]delay|site-?maps?)(?![^\s:])",
    re.IGNORECASE,
)
_AS_IF_ABSENT = {Reason.REDIRECT_LOOP, Reason.BAD_REDIRECT, Reason.APP_REDIRECT, Reason.ACTION_LINK, Reason.LOGIN_LINK}


class Robots:
    """Each worker reads an origin's file once. A failure is tried again after fetch_retry_delay."""

    def __init__(self, site: Site, politeness: Politeness | PacedTransport | None) -> None:
        self._site = site
        self._politeness = politeness
        self._rules_of = memoized(
            self._read, lambda origin, session, _: (origin, session.access.trusts(origin)), self._lifetime
        )
        self._sitemaps: SimpleQueue[str] = SimpleQueue()

    def check(self, url: str, session: Session, *, wants_sitemaps: bool = False) -> None:
        """Raises Rejected unless the URL may be requested."""
        rules = self._rules_of(urls.origin_of(url), session, wants_sitemaps)
        if not self._site.respect_robots:
            return
        if isinstance(rules, Rejected):
            raise Rejected(rules.reason, rules.detail)
        if not rules.can_fetch(urls.without_route(url), self._site.robots_name):
            raise Rejected(Reason.ROBOTS_DISALLOWED)

    def new_sitemaps(self) -> Iterator[str]:
        while not self._sitemaps.empty():
            yield self._sitemaps.get()

    def _lifetime(self, rules: Protego | Rejected) -> float:
        return (
            self._site.fetch_retry_delay if isinstance(rules, Rejected) and self._site.respect_robots else float("inf")
        )

    def _read(self, origin: str, session: Session, wants_sitemaps: bool) -> Protego | Rejected:
        """A Rejected means that the file is unreachable. Then no URL of its origin may be requested."""
        chain = RedirectChain(urls.robots_of(origin))
        try:
            response = session.get(chain, MAX_ROBOTS_BYTES, allows_truncation=True)
            if backoff.is_transient(Reason.HTTP_ERROR, response.status):
                raise Rejected(Reason.ROBOTS_UNREACHABLE, f"HTTP {response.status}")
        except Rejected as rejection:
            return Protego.parse("") if rejection.reason in _AS_IF_ABSENT else _download_failure(rejection, chain)
        rules = parse_rules(response.body, self._site.robots_name, is_whole=response.is_whole)
        if self._politeness and self._site.respect_robots and (delay := rules.crawl_delay(self._site.robots_name)):
            self._politeness.slow_down(urls.host_of(origin), delay)
        for sitemap in rules.sitemaps if wants_sitemaps else ():
            if url := urls.normalise(sitemap, chain.url):
                self._sitemaps.put(url)
        return rules


def parse_rules(body: bytes, robots_name: str, *, is_whole: bool) -> Protego:
    """Matches groups by product token. By itself, protego applies `site` to sitedex, and ignores `sitedex/1.0`."""

    def by_token(agent: re.Match[str]) -> str:
        return f"User-agent: {robots_name if agent[1].lower() == robots_name else '(another)'}"

    lines = body.decode("utf-8-sig", "replace").splitlines()
    records = filter(_KNOWN_RECORD.match, lines if is_whole else lines[:-1])
    return Protego.parse("\n".join(_NAMED_AGENT.sub(by_token, record) for record in records))


def _download_failure(rejection: Rejected, chain: RedirectChain) -> Rejected:
    if urls.host_of(chain.url) == urls.host_of(chain.hops[0]):
        # The page itself would fail in the same way, and this reason is more exact.
        if rejection.reason in NOT_REQUESTED:
            return rejection
        return Rejected(rejection.reason, ": ".join(filter(None, [AT_ROBOTS, rejection.detail])))
    cause = rejection.detail or rejection.reason.meaning
    return Rejected(Reason.ROBOTS_UNREACHABLE, f"HTTP {chain.first_status} to another host: {cause}")
