"""Decides from a URL alone whether, and for what, it is requested."""

from sitedex import urls
from sitedex.config import Site
from sitedex.discover.scope import Scope
from sitedex.discover.traps import is_trap
from sitedex.reasons import Reason
from sitedex.store.frontier import AddedBy, Find, Role, Via

MAX_LISTING_DEPTH = 5


class Admission:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._scope = Scope(site)
        self._start_urls = frozenset(site.entry_urls)

    def judge(self, find: Find, found_on: str = "") -> Find:
        """Fills in the find's reason and role."""
        if len(find.url) > urls.MAX_URL_LENGTH:
            find.url, find.reason = urls.as_stored(find.url), Reason.URL_TOO_LONG
        elif find.role is Role.LISTING:
            find.reason = Reason.MAX_DEPTH if find.depth > MAX_LISTING_DEPTH else None
        elif find.is_asset:
            find.role = Role.CHECK
            find.reason = Reason.EXCLUDED if self._scope.excludes(find.url) else None
        elif find.added_by == AddedBy.STRANGER:
            find.reason = Reason.EXCLUDED if self._scope.excludes(find.url) else None
        elif not find.added_by and find.url not in self._start_urls:
            find.reason = self._objection(find, found_on)
            if find.reason is Reason.OUT_OF_SCOPE and self._site.check_external_links:
                find.role, find.reason = Role.CHECK, None
        return find

    def _objection(self, find: Find, found_on: str) -> Reason | None:
        if reason := self._scope.objection(find.url):
            return reason
        if find.found_via is Via.FOLDER and self._has_lost_its_folder(find.url):
            return Reason.OUT_OF_SCOPE
        if find.found_via is not Via.FOLDER and is_trap(find.url, found_on):
            return Reason.TRAP
        return Reason.MAX_DEPTH if find.depth > self._site.max_depth else None

    def _has_lost_its_folder(self, url: str) -> bool:
        """After `base_url` has changed. A site that now crawls that host over the web asks there instead."""
        return not self._site.folder_of(url) and not self._scope.is_on_a_start_host(url)
