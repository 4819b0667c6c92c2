"""Learns how a host answers a URL that cannot exist, to recognise that answer elsewhere."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.memo import Memo
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.scan.results import PageScan
from sitedex.reasons import Rejected


@dataclass(frozen=True)
class _NotFoundPage:
    fingerprint: str
    is_behind_a_redirect: bool


class Soft404:
    def __init__(self, site: Site, classifier: ResponseClassifier) -> None:
        self._site = site
        self._classifier = classifier
        self._pages = Memo[_NotFoundPage | None]()

    def matches(self, chain: RedirectChain, scan: PageScan, start_chain: Callable[[str], RedirectChain]) -> bool:
        lands_on_a_start_url = chain.url in self._site.start_urls
        if chain.hops[0] in self._site.start_urls or (lands_on_a_start_url and chain.is_permanent):
            return False
        origin = urls.origin_of(chain.url)
        page = self._pages.get(origin, lambda: self._probe(start_chain(self._made_up_url(origin))))
        if page is None or page.fingerprint not in scan.fingerprints:
            return False
        # Where unknown URLs are sent to a real page, such as the home page, that page is not missing itself.
        return chain.has_moved if page.is_behind_a_redirect else not lands_on_a_start_url

    def _made_up_url(self, origin: str) -> str:
        folders = (urls.folder_of(url) for url in self._site.start_urls if urls.origin_of(url) == origin)
        return f"{next(folders, origin + '/')}0{secrets.token_hex(12)}"

    def _probe(self, chain: RedirectChain) -> _NotFoundPage | None:
        try:
            response = chain.get(self._site.max_bytes)
            scan = self._classifier.scan(chain.url, response)[1] if response.succeeded else None
        except Rejected:
            return None
        if scan is None or not scan.fingerprints:
            return None
        return _NotFoundPage(scan.fingerprints[0], chain.has_moved)
