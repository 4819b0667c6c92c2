"""Decides from a URL alone whether it is requested, and in which role."""

from sitedex import urls
from sitedex.actions import is_a_command, is_action_url
from sitedex.config import Site
from sitedex.discover.logout import is_logout
from sitedex.discover.other_views import is_known_login, is_other_view, without_view
from sitedex.discover.scope import Scope
from sitedex.discover.traps import is_trap
from sitedex.reasons import Reason
from sitedex.store.state.frontier import AddedBy, Candidate, Role, Via

MAX_LISTING_DEPTH = 5


class Admission:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.scope = Scope(site)
        self._start_urls = frozenset(site.entry_urls)

    def judge(self, candidate: Candidate, found_on: str = "") -> Candidate:
        """Sets the candidate's role, and its reason if it is rejected."""
        if len(candidate.url) > urls.MAX_URL_LENGTH:
            candidate.url, candidate.reason = urls.as_stored(candidate.url), Reason.URL_TOO_LONG
        elif self.would_log_out(candidate.url, candidate.link_text) and candidate.added_by != AddedBy.OPERATOR:
            candidate.reason = Reason.LOGIN_LINK
        elif self.would_act(candidate.url) or self._leads_to_a_command(candidate, found_on):
            candidate.reason = Reason.ACTION_LINK
        elif candidate.role is Role.LISTING:
            candidate.reason = Reason.MAX_DEPTH if candidate.depth > MAX_LISTING_DEPTH else None
        elif candidate.is_asset:
            candidate.role = Role.CHECK
            candidate.reason = Reason.EXCLUDED if self.scope.excludes(candidate.url) else None
        elif candidate.added_by == AddedBy.STRANGER:
            candidate.reason = Reason.EXCLUDED if self.scope.excludes(candidate.url) else None
        elif not candidate.added_by and candidate.url not in self._start_urls:
            candidate.reason = self._rejection_reason(candidate, found_on)
            if candidate.reason is Reason.OUT_OF_SCOPE and self._site.check_external_links:
                candidate.role, candidate.reason = Role.CHECK, None
        return candidate

    def would_act(self, url: str) -> bool:
        """Whether requesting the URL could change the site. Reading a file in a folder cannot."""
        return is_action_url(url) and not self._site.folder_of(url)

    def would_command(self, url: str, found_on: str, link_text: str | None = None) -> bool:
        """Whether a link or a redirect gives an order by its path alone. A sitemap or a user may still name the URL."""
        has_credentials = self._site.has_credentials and self.scope.is_on_a_start_host(url)
        is_an_order = is_a_command(url, found_on, link_text, has_credentials=has_credentials)
        return is_an_order and url not in self._start_urls and not self._site.folder_of(url)

    def would_log_out(self, url: str, link_text: str | None = None) -> bool:
        """False for a site without credentials: it has no session, and /api/logout may be a page of a manual."""
        has_credentials = bool(self._site.headers or self._site.web_conn_id or self._site.client_cert)
        is_exempt = url in self._start_urls or self._site.folder_of(url)
        return has_credentials and not is_exempt and is_logout(url, link_text)

    def _leads_to_a_command(self, candidate: Candidate, found_on: str) -> bool:
        is_only_linked = candidate.found_via in (Via.LINK, Via.REDIRECT) and not candidate.added_by
        return is_only_linked and self.would_command(candidate.url, found_on, candidate.link_text)

    def _rejection_reason(self, candidate: Candidate, found_on: str) -> Reason | None:
        if reason := self.scope.rejection_reason(candidate.url):
            return reason
        if candidate.found_via is Via.FOLDER and self._is_from_a_former_folder(candidate.url):
            return Reason.OUT_OF_SCOPE
        if candidate.found_via is not Via.FOLDER and is_trap(candidate.url, found_on):
            return Reason.TRAP
        if reason := self._reason_to_leave_alone(candidate, found_on):
            return reason
        return Reason.MAX_DEPTH if candidate.depth > self._site.max_depth else None

    def _reason_to_leave_alone(self, candidate: Candidate, found_on: str) -> Reason | None:
        url = candidate.url
        if is_known_login(url):
            # A page that redirects to a login is a failure, which the fetcher reports.
            return Reason.LOGIN_LINK if candidate.found_via is Via.LINK else None
        # A page that redirects to a view of itself, such as a sorting, has no other address.
        if not is_other_view(url, found_on if candidate.found_via is Via.LINK else "", candidate.depth):
            return None
        return (
            None if self._site.folder_of(url) or self.scope.singles_out(url, without_view(url)) else Reason.OTHER_VIEW
        )

    def _is_from_a_former_folder(self, url: str) -> bool:
        """True after `base_url` has changed, unless the site now crawls the URL's host over the web."""
        return not self._site.folder_of(url) and not self.scope.is_on_a_start_host(url)
