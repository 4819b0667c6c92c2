"""robots.txt, as RFC 9309 has it."""

import re
from collections.abc import Iterator
from queue import SimpleQueue

from protego import Protego

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.http import backoff
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.memo import Memo
from sitedex.fetch.http.politeness import Politeness
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.reasons import Reason, Rejected

MAX_ROBOTS_BYTES = 512 * 1024
_NAMED_AGENT = re.compile(r"^\s*user[- ]?agent\s*:\s*([^\s/#*]+).*", re.IGNORECASE)
# With the misspellings that protego accepts. Any other record would end a group there, against RFC 9309, 2.2.4.
_KNOWN_RECORD = re.compile(
    r"\s*(?:user[- ]?agent|allow|dis+al+[oa]w|diasllow|crawl[- ]delay|site-?maps?)(?![^\s:])",
    re.IGNORECASE,
)
_AS_IF_ABSENT = {Reason.REDIRECT_LOOP, Reason.BAD_REDIRECT, Reason.APP_REDIRECT}


class Robots:
    """Each worker reads an origin's file once. A failure is tried again after fetch_retry_delay."""

    def __init__(self, site: Site, client: PoliteClient, politeness: Politeness) -> None:
        self._site = site
        self._client = client
        self._politeness = politeness
        self._files = Memo[Protego | Rejected](self._lifetime)
        self._sitemaps: SimpleQueue[str] = SimpleQueue()

    def check(self, url: str, access: Access, *, wants_sitemaps: bool = False) -> None:
        """Raises Rejected unless the URL may be requested."""
        origin = urls.origin_of(url)
        rules = self._files.get((origin, access.trusts(url)), lambda: self._read(origin, access, wants_sitemaps))
        if not self._site.respect_robots:
            return
        if isinstance(rules, Rejected):
            raise Rejected(rules.reason, rules.detail)
        if not rules.can_fetch(url, self._site.robots_name):
            raise Rejected(Reason.ROBOTS_DISALLOWED)

    def new_sitemaps(self) -> Iterator[str]:
        while not self._sitemaps.empty():
            yield self._sitemaps.get()

    def _lifetime(self, rules: Protego | Rejected) -> float:
        return (
            self._site.fetch_retry_delay if isinstance(rules, Rejected) and self._site.respect_robots else float("inf")
        )

    def _read(self, origin: str, access: Access, wants_sitemaps: bool) -> Protego | Rejected:
        chain = RedirectChain(self._client, access, urls.robots_of(origin))
        try:
            rules = read_rules(chain, self._site.robots_name)
        except Rejected as rejection:
            return _without_an_answer(rejection, chain)
        if self._site.respect_robots and (delay := rules.crawl_delay(self._site.robots_name)):
            self._politeness.slow_down(urls.host_of(origin), delay)
        for sitemap in rules.sitemaps if wants_sitemaps else ():
            if url := urls.normalise(sitemap, chain.url):
                self._sitemaps.put(url)
        return rules


def read_rules(chain: RedirectChain, robots_name: str) -> Protego:
    """Raises Rejected where the file cannot be had, which allows nothing."""
    try:
        response = chain.get(MAX_ROBOTS_BYTES, takes_a_part=True)
    except Rejected as rejection:
        if rejection.reason in _AS_IF_ABSENT:
            return Protego.parse("")
        raise
    if backoff.may_pass(Reason.HTTP_ERROR, response.status):
        raise Rejected(Reason.ROBOTS_UNREACHABLE, f"HTTP {response.status}")
    return parse_rules(response.body, robots_name, is_whole=response.is_whole)


def parse_rules(body: bytes, robots_name: str, *, is_whole: bool) -> Protego:
    """Groups go by their product token. Left alone, protego takes `site` for sitedex, and misses `sitedex/1.0`."""

    def by_token(agent: re.Match[str]) -> str:
        return f"User-agent: {robots_name if agent[1].lower() == robots_name else '(another)'}"

    lines = body.decode("utf-8-sig", "replace").splitlines()
    records = filter(_KNOWN_RECORD.match, lines if is_whole else lines[:-1])
    return Protego.parse("\n".join(_NAMED_AGENT.sub(by_token, record) for record in records))


def _without_an_answer(rejection: Rejected, chain: RedirectChain) -> Rejected:
    if urls.host_of(chain.url) == urls.host_of(chain.hops[0]) and not backoff.may_pass(rejection.reason, None):
        return rejection  # The page would meet the same, and this names the cause better.
    return Rejected(Reason.ROBOTS_UNREACHABLE, rejection.detail or rejection.reason.meaning)
