"""The strategy of a topic crawl: fetch the most promising link first, until a budget is spent."""

import mimetypes
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection

from sitedex.discover.admission import Admission
from sitedex.document import Link
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Claim, FetchResult, FetchResults
from sitedex.fetch.strategy import CrawlStrategy
from sitedex.fetch.topic.exploration import Exploration, ScoredPage
from sitedex.fetch.topic.scoring import link_score
from sitedex.fetch.topic.web_search import SearchFailed, search_the_web
from sitedex.file_types.formats import FORMATS
from sitedex.inputs.topics import Topic
from sitedex.reasons import Reason
from sitedex.store.queries import Queries, records
from sitedex.store.state.frontier import Candidate, Frontier, Role, Via
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import provenance, queueing
from sitedex.text.encoding import one_line

SQL = Queries(__file__)
MAX_BACKLOG = 8  # Kept small, because a claimed URL is fetched even if a better one turns up.
LINKS_FOLLOWED_FROM_A_PAGE = 200
_START_SCORE, _SEARCH_SCORE = 20.0, 10.0  # Both are above any link's score.
_FILE_TYPES = ("audio/", "video/", "image/", "font/", "application/")
_PAGE_TYPES = ("html", "php", "msdos-program")  # mimetypes gives the last for a path that ends in .com.


class _ScoredUrl(NamedTuple):
    candidate: Candidate
    score: float


class TopicStrategy(CrawlStrategy):
    def __init__(self, worker: Worker, topic: Topic, transport: Transport) -> None:
        super().__init__(worker)
        self._topic = topic
        self._transport = transport
        self._exploration = Exploration(worker.run, topic)
        self._admission = Admission(worker.run.site)
        self._clock = time.monotonic()
        self._matches: dict[int, ScoredPage] = {}  # The pages of the latest batch that have a word of the topic.
        self.topic_patterns = self._exploration.patterns
        with worker.transaction() as connection:
            self._spent = self._exploration.spend(connection)

    def begin(self) -> None:
        if not self._spent.has_searched:
            self._queue_starts()
        with self._worker.transaction() as connection:
            self._stop_if_spent(connection)

    def room(self, backlog: int) -> int:
        room = max(0, min(MAX_BACKLOG, self._topic.max_requests - self._spent.requests) - backlog)
        if not (room or backlog):  # A dead worker's URLs may have returned to the queue since it was emptied.
            with self._worker.transaction() as connection:
                self._stop_if_spent(connection)
        return room

    def scan_rules(self, claim: Claim) -> str | None:
        return None

    def review(self, connection: Connection, batch: FetchResults) -> None:
        """Keeps the web pages that are on the topic, up to max_records. Files are left for extract to judge."""
        room = self._topic.max_records - self._exploration.spend(connection).results
        kept: list[ScoredPage] = []
        self._matches = {}
        for claim, result in batch:
            if not (result.scan and (relevance := result.scan.relevance)):
                continue
            if relevance.matching_words:
                self._matches[claim.id] = self._exploration.score(claim.id, relevance, result.scan.links)
            if result.info.reason:
                continue
            if relevance.is_on_topic and len(kept) < room:
                kept.append(self._matches[claim.id])
            else:
                result.body = None
                result.info.reason = Reason.BUDGET_SPENT if relevance.is_on_topic else Reason.OFF_TOPIC
        self._exploration.add_results(connection, kept)
        seconds, self._clock = time.monotonic() - self._clock, time.monotonic()
        self._spent = self._exploration.spend(connection, len(batch), seconds / self._worker.run.site.workers)

    def queue_next(self, connection: Connection, batch: FetchResults) -> None:
        """Follows the links of start pages, and of pages that have a word of the topic."""
        run = self._worker.run
        starts = set(SQL.start_pages(connection, site_id=run.site_id, urls=list(run.site.start_urls)).scalars())
        found: list[_ScoredUrl] = []
        for claim, result in batch:
            if result.info.redirects and result.info.reason in (Reason.MOVED, Reason.TEMPORARY_REDIRECT):
                target = Candidate(url=result.info.redirects[-1], found_via=Via.REDIRECT, depth=claim.depth)
                found.append(_ScoredUrl(self._admission.judge(target, claim.url), _SEARCH_SCORE))
            elif claim.id in self._matches or claim.url in starts:
                links = sorted(self._scored_links(claim, result), key=lambda link: -link.score)
                found += links[:LINKS_FOLLOWED_FROM_A_PAGE]
        self._queue(connection, found)
        self._stop_if_spent(connection)

    def _queue_starts(self) -> None:
        run = self._worker.run
        try:
            found, failure = search_the_web(run, self._topic, self._exploration.language, self._transport), None
        except SearchFailed as error:
            found, failure = [], one_line(str(error), 500)
        starts = [(url, Via.START, _START_SCORE) for url in run.site.start_urls]
        starts += ((url, Via.SEARCH, _SEARCH_SCORE + 1 / rank) for rank, url in enumerate(found, 1))
        judge = self._admission.judge
        with self._worker.transaction() as connection:
            self._queue(
                connection, (_ScoredUrl(judge(Candidate(url=url, found_via=via)), score) for url, via, score in starts)
            )
            self._exploration.note_search(connection, failure)

    def _scored_links(self, claim: Claim, result: FetchResult) -> Iterator[_ScoredUrl]:
        is_readable = result.info.reason in (None, Reason.NOINDEX, Reason.OFF_TOPIC)
        if not (result.scan and is_readable) or result.is_nofollow:
            return
        page_score = self._matches[claim.id].score if claim.id in self._matches else 0
        for link in filter(self._may_follow, result.scan.links):
            candidate = Candidate(
                url=link.url, found_via=Via.LINK, found_on_id=claim.id, link_text=link.text, depth=claim.depth + 1
            )
            score = link_score(*self._exploration.fits_of(link), page_score)
            yield _ScoredUrl(self._admission.judge(candidate, claim.url), score)

    def _may_follow(self, link: Link) -> bool:
        is_forbidden = link.is_nofollow and self._worker.run.site.obeys_page_directives
        return not (link.is_asset or is_forbidden) and _may_hold_text(link.url)

    def _queue(self, connection: Connection, found: Iterable[_ScoredUrl]) -> None:
        pages = [each for each in found if each.candidate.role is Role.PAGE]
        ids = Frontier(self._worker, connection).offer(page.candidate for page in pages)
        scores = [
            {"id": ids[page.candidate.url], "link_score": page.score} for page in pages if not page.candidate.reason
        ]
        provenance.raise_priority(connection, scored_links=records(scores))

    def _stop_if_spent(self, connection: Connection) -> None:
        spent, topic = self._spent, self._topic
        if (
            spent.results >= topic.max_records
            or spent.requests >= topic.max_requests
            or spent.seconds >= topic.max_minutes * 60
        ):
            dropped: Iterable[int] = queueing.drop_over_budget(connection, site_id=self._worker.run.site_id).scalars()
            events = [Event(page_id, Reason.BUDGET_SPENT.status, Reason.BUDGET_SPENT) for page_id in dropped]
            self._worker.record(connection, events, Stage.DISCOVER)


def _may_hold_text(url: str) -> bool:
    """Judged by the file name: a web page or a document, but no sound, video, image or archive."""
    media_type = mimetypes.guess_type(urlsplit(url).path)[0] or ""
    is_document = media_type in FORMATS and not media_type.startswith(("image/", "application/zip"))
    return is_document or not media_type.startswith(_FILE_TYPES) or any(word in media_type for word in _PAGE_TYPES)
