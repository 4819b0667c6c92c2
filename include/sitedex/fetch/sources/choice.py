"""Chooses the source for each URL. A new source is registered here."""

from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.access import Access
from sitedex.fetch.http.client import PoliteClient
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import TicketKeeper
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Claim
from sitedex.fetch.sources.folder import FolderSource
from sitedex.fetch.sources.source import Source
from sitedex.fetch.sources.web import WebSource
from sitedex.job import Assignment


class Sources:
    def __init__(
        self,
        run: Assignment,
        client: PoliteClient | Transport,
        robots: Robots,
        classifier: ResponseClassifier,
        keeper: TicketKeeper | None,
    ) -> None:
        self._site = run.site
        self._web = WebSource(run, Session(client, Access.of_site(run), keeper), robots)
        self._folders = {folder: FolderSource(folder) for folder in run.site.folders}
        self._browser = None
        if run.site.renders:
            from sitedex.fetch.sources.browser.source import BrowserSource

            self._browser = BrowserSource(run, self._web, robots, classifier)

    def sends_credentials(self, claim: Claim) -> bool:
        return self.source_for(claim).is_remote and self._web.session_for(claim).access.may_see_credentials(claim.url)

    def source_for(self, claim: Claim) -> Source:
        if not claim.is_only_added and (folder := self._site.folder_of(claim.url)):
            return self._folders[folder]
        return self._browser or self._web

    def close(self) -> None:
        if self._browser:
            self._browser.close()
