"""Finds "not found" pages with status 200, by comparing pages with the host's response to a made-up URL."""

import re
import secrets
from dataclasses import dataclass

from msgspec.structs import replace

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.scope import Scope
from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.memo import memoized
from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.scan.not_found import NotFound
from sitedex.fetch.scan.results import PageScan
from sitedex.fetch.sources.source import Source
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.frontier import Role

_HOME_PAGE = re.compile(r"[^/]+//[^/]+/(?:(?:index|default)\.\w+)?(?:[?#].*)?", re.IGNORECASE)
_FOLDER_AND_NAME = re.compile(r"(.+//.+/)([^/#]+)/?")
_ABOUT_THE_ERROR = re.compile(r"(?<!\d)404(?!\d)|not[-_]?found", re.IGNORECASE)  # In a URL.


@dataclass(frozen=True)
class _NotFoundPage:
    fingerprint: str
    is_behind_a_redirect: bool


class Soft404:
    def __init__(self, site: Site, scope: Scope, classifier: ResponseClassifier) -> None:
        self._site = site
        self._scope = scope
        self._classifier = classifier
        self._not_found_page = memoized(self._probe, key=lambda source, claim, prefix: (source, prefix))

    def matches(self, source: Source, claim: Claim, chain: RedirectChain, result: FetchResult) -> bool:
        if result.scan and claim.role is Role.CHECK:
            return self._matches_a_check(source, claim, chain, result.scan)
        if not result.scan or result.info.reason not in (None, Reason.NOINDEX, Reason.DATA_MISSING):
            return False
        lands_on_a_start_url = self._is_a_start_page(chain.url)
        if self._is_a_start_page(chain.hops[0]) or (lands_on_a_start_url and chain.is_permanent):
            return False
        prefix = _folder_of_missing_data(chain.url, result) or self._prefix_of_made_up_url(chain.url)
        page = self._not_found_page(source, claim, prefix)
        if page is None or page.fingerprint not in result.scan.fingerprints:
            return False
        # If unknown URLs redirect to a real page, such as the home page, only URLs that redirect to it are missing.
        return chain.has_moved if page.is_behind_a_redirect else not lands_on_a_start_url

    def _matches_a_check(self, source: Source, claim: Claim, chain: RedirectChain, scan: PageScan) -> bool:
        """Stricter than for the site's own pages, as nothing else is known of this host."""
        if scan.not_found is NotFound.YES and not _ABOUT_THE_ERROR.search(claim.url):
            return True
        if scan.not_found is NotFound.NO or _is_a_home_page(claim.url):
            return False
        if _is_a_home_page(chain.url) and chain.is_permanent:
            return False
        page = self._not_found_page(source, claim, self._prefix_of_made_up_url(urls.without_route(chain.url)))
        if page is None or page.fingerprint not in scan.fingerprints:
            return False
        return chain.has_moved or not page.is_behind_a_redirect

    def _is_a_start_page(self, url: str) -> bool:
        spellings = {url, url.removesuffix("#/"), url.removesuffix("#!/")}  # A router may add an empty route.
        return not spellings.isdisjoint([*self._site.start_urls, *self._scope.landings.values()])

    def _prefix_of_made_up_url(self, url: str) -> str:
        if route := urls.route_of(url):  # The app decides what is missing, not the server.
            return urls.without_route(url) + (route[:3] if route.startswith("#!/") else route[:2])
        origin = urls.origin_of(url)
        folders = (each for each in map(self._scope.folder_of, self._site.start_urls) if urls.origin_of(each) == origin)
        return next(folders, f"{origin}/")

    def _probe(self, source: Source, claim: Claim, prefix: str) -> _NotFoundPage | None:
        """Requests a made-up URL, with the same trust as the claimed one."""
        chain = RedirectChain(f"{prefix}0{secrets.token_hex(12)}", keeps_routes=self._site.renders)
        probe = replace(claim, role=Role.CHECK, etag=None, last_modified=None)
        try:
            response = source.get(probe, chain, self._site.max_bytes)
            scan = self._classifier.scan(chain.url, response).scan if response and response.succeeded else None
        except Rejected:
            return None
        if scan is None or not scan.fingerprints:
            return None
        return _NotFoundPage(scan.fingerprints[0], chain.has_moved)


def _is_a_home_page(url: str) -> bool:
    return _HOME_PAGE.fullmatch(url) is not None


def _folder_of_missing_data(url: str, result: FetchResult) -> str | None:
    """The URL's folder, if the API gave a 404 for the page's name. Each folder may have its own "not found" page."""
    missing = [failure for failure in result.info.script_failures or () if failure.endswith("HTTP 404")]
    parts = _FOLDER_AND_NAME.fullmatch(url.partition("?")[0]) if missing else None
    return parts[1] if parts and any(parts[2] in failure for failure in missing) else None
