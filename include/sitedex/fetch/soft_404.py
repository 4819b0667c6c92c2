"""Learns how a host answers a URL that cannot exist, to recognise that answer elsewhere."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from sitedex import urls
from sitedex.config import Site
from sitedex.fetch.classifier import Inspector
from sitedex.fetch.http.memo import Memo
from sitedex.fetch.http.redirects import Chain
from sitedex.fetch.scan.results import PageSurvey
from sitedex.reasons import Rejected


@dataclass(frozen=True)
class _NotFoundPage:
    likeness: str
    is_behind_a_redirect: bool


class Soft404:
    def __init__(self, site: Site, inspector: Inspector) -> None:
        self._site = site
        self._inspector = inspector
        self._pages = Memo[_NotFoundPage | None]()

    def matches(self, chain: Chain, survey: PageSurvey, start_chain: Callable[[str], Chain]) -> bool:
        lands_on_a_start_url = chain.url in self._site.start_urls
        if chain.hops[0] in self._site.start_urls or (lands_on_a_start_url and chain.is_permanent):
            return False
        origin = urls.origin_of(chain.url)
        page = self._pages.get(origin, lambda: self._probe(start_chain(self._made_up_url(origin))))
        if page is None or page.likeness not in survey.likenesses:
            return False
        # Where unknown URLs are sent to a real page, such as the home page, that page is not missing itself.
        return chain.has_moved if page.is_behind_a_redirect else not lands_on_a_start_url

    def _made_up_url(self, origin: str) -> str:
        folders = (urls.folder_of(url) for url in self._site.start_urls if urls.origin_of(url) == origin)
        return f"{next(folders, origin + '/')}0{secrets.token_hex(12)}"

    def _probe(self, chain: Chain) -> _NotFoundPage | None:
        try:
            reply = chain.get(self._site.max_bytes)
            survey = self._inspector.survey(chain.url, reply)[1] if reply.succeeded else None
        except Rejected:
            return None
        if survey is None or not survey.likenesses:
            return None
        return _NotFoundPage(survey.likenesses[0], chain.has_moved)
