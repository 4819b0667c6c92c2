"""Chooses the source for each URL. A new source is registered here."""

from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.robots import Robots
from sitedex.fetch.http.session import Session
from sitedex.fetch.result import Claim
from sitedex.fetch.sources.folder import FolderSource
from sitedex.fetch.sources.source import Source
from sitedex.fetch.sources.web import WebSource
from sitedex.inputs.buckets import Bucket
from sitedex.inputs.folders import LocalFolder
from sitedex.job import Assignment
from sitedex.store.state.frontier import Role


class Sources:
    def __init__(self, run: Assignment, session: Session, robots: Robots, classifier: ResponseClassifier) -> None:
        self._site = run.site
        self.web = WebSource(run, session, robots)
        self._folders = {folder: _source_of(folder, run) for folder in run.site.folders}
        self._browser = None
        if run.site.renders:
            from sitedex.fetch.sources.browser.source import BrowserSource

            self._browser = BrowserSource(run, self.web, robots, classifier)

    def sends_credentials(self, claim: Claim) -> bool:
        return self.source_for(claim).is_remote and self.web.session_for(claim).access.may_see_credentials(claim.url)

    def source_for(self, claim: Claim) -> Source:
        if not claim.is_only_added and (folder := self._site.folder_of(claim.url)):
            return self._folders[folder]
        return self._browser if self._browser and claim.role is not Role.CHECK else self.web

    def close(self) -> None:
        if self._browser:
            self._browser.close()


def _source_of(folder: LocalFolder | Bucket, run: Assignment) -> Source:
    if isinstance(folder, LocalFolder):
        return FolderSource(folder)
    from sitedex.fetch.sources.bucket import BucketSource

    return BucketSource(folder, run)
