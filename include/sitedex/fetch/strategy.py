"""Decides which URLs to queue from fetched pages. Each kind of crawl has its strategy."""

from collections.abc import Sequence

from sqlalchemy import Connection

from sitedex import rule_versions
from sitedex.discover.admission import Admission
from sitedex.discover.recheck import queue_waiting_urls
from sitedex.discover.shortcuts import take_shortcuts
from sitedex.fetch.fruitless import FruitlessKinds
from sitedex.fetch.outlinks import Outlinks
from sitedex.fetch.result import Claim, FetchResults
from sitedex.fetch.scan.block_pages import is_login_link
from sitedex.reasons import Reason
from sitedex.store.state.frontier import Via
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import queueing

MAX_BACKLOG = 512


class CrawlStrategy:
    """Follows no links. Used when single URLs are added, and as the base of the other strategies."""

    topic_patterns: Sequence[str] = ()

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._scan_rules = rule_versions.scan_rules(worker.run.site)

    def begin(self) -> None:
        """Called before the first URL is claimed."""

    def room(self, backlog: int) -> int:
        """How many more URLs may be claimed."""
        return MAX_BACKLOG - backlog

    def leaves_out(self, claim: Claim) -> bool:
        """Whether the URL is not worth its request after all. Called by the threads that fetch."""
        return False

    def scan_rules(self, claim: Claim) -> str | None:
        """None if the site's next crawl must read this page again, changed or not, to follow its links."""
        return self._scan_rules if claim.is_only_added else None

    def queue_last(self) -> bool:
        """Called when no URL is left. Returns whether it has queued more."""
        return False

    def review(self, connection: Connection, results: FetchResults) -> None:
        """May change the results before they are stored."""

    def queue_next(self, connection: Connection, results: FetchResults) -> None:
        """Queues the URLs that the stored results lead to."""


class SiteStrategy(CrawlStrategy):
    """Follows every link, sitemap and feed."""

    def __init__(self, worker: Worker, admission: Admission) -> None:
        super().__init__(worker)
        self._admission = admission
        self._outlinks = Outlinks(worker, admission)
        self._fruitless = FruitlessKinds(worker, admission.scope)

    def begin(self) -> None:
        """Queues again the pages that an `add` has read during this crawl, because it did not follow their links."""
        run = self._worker.run
        with self._worker.transaction() as connection:
            ids = queueing.requeue_unfollowed(connection, site_id=run.site_id, crawl_id=run.crawl_id).scalars()
            events = [Event(page_id, "queued", detail="its links have not been followed") for page_id in ids]
            self._worker.record(connection, events, Stage.DISCOVER)

    def scan_rules(self, claim: Claim) -> str | None:
        return self._scan_rules

    def queue_last(self) -> bool:
        worker = self._worker
        return self._fruitless.take_back() or take_shortcuts(worker) or queue_waiting_urls(worker, self._admission)

    def leaves_out(self, claim: Claim) -> bool:
        return self._fruitless.leaves_out(claim)

    def review(self, connection: Connection, results: FetchResults) -> None:
        """A link to log in that leads to a login form has not failed."""
        for claim, result in results:
            is_a_mere_link = claim.found_via is Via.LINK and not (claim.has_document or claim.added_by)
            asks_for_a_login = is_a_mere_link and result.info.reason is Reason.LOGIN_PAGE
            if asks_for_a_login and is_login_link(claim.url.split("/", 3)[3], claim.link_text or ""):
                result.info.reason = Reason.LOGIN_LINK

    def queue_next(self, connection: Connection, results: FetchResults) -> None:
        self._outlinks.queue_links(connection, results)
        self._fruitless.learn(connection, results)
