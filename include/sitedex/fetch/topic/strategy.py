"""The strategy of a topic crawl: the most promising link first, until a budget is spent."""

import mimetypes
import time
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from sqlalchemy import Connection

from sitedex.discover.admission import Admission
from sitedex.fetch.http.transport import Transport
from sitedex.fetch.result import Claim, FetchResult
from sitedex.fetch.strategy import CrawlStrategy, FetchResults
from sitedex.fetch.topic import matching
from sitedex.fetch.topic.web_search import SearchFailed, search_the_web
from sitedex.inputs.topics import Topic
from sitedex.reasons import Reason
from sitedex.store.frontier import Candidate, Frontier, Role, Via
from sitedex.store.lineage import Event, Stage
from sitedex.store.queries import Queries, records
from sitedex.store.transitions import provenance, queueing
from sitedex.store.workers import Worker
from sitedex.text.encoding import one_line

SQL = Queries(__file__)
MAX_BACKLOG = 8  # A URL that is claimed early cannot give way to a better one that turns up.
LINKS_FOLLOWED_FROM_A_PAGE = 200
_SCORE_OF_A_START = 10.0
_FILE_TYPES = ("audio/", "video/", "image/", "font/", "application/")
_TYPES_OF_PAGES = ("html", "php", "msdos-program")  # The last is what .com is taken for.


class TopicStrategy(CrawlStrategy):
    def __init__(self, worker: Worker, topic: Topic, transport: Transport) -> None:
        super().__init__(worker)
        self._topic = topic
        self._crawl = {"crawl_id": worker.run.crawl_id, "topic": topic.words}
        self._admission = Admission(worker.run.site)
        self._clock = time.monotonic()
        self._scores: dict[int, float] = {}
        with worker.run.engine.connect() as connection:
            self._spent = SQL.spend(connection, **self._crawl, requests=0, results=0, seconds=0).one()
            stems = SQL.stems(connection, words=matching.words_of(topic.words)).all()
        telling = [row for row in stems if not row.is_noise] or stems
        self.topic_patterns = [matching.pattern_for(row.word, row.stem) for row in telling]
        if not self._spent.has_searched:
            self._start(transport)
        with worker.transaction() as connection:
            self._stop_if_spent(connection)

    def room(self, backlog: int) -> int:
        room = max(0, min(MAX_BACKLOG, int(self._topic.max_requests - self._spent.requests)) - backlog)
        if not (room or backlog):  # URLs that a dead worker held may have come back since the crawl was stopped.
            with self._worker.transaction() as connection:
                self._stop_if_spent(connection)
        return room

    def scan_rules(self, claim: Claim) -> str | None:
        return None

    def review(self, connection: Connection, batch: FetchResults) -> None:
        """Keeps the pages that match, as long as there is room for results."""
        self._spent = SQL.spend(connection, **self._crawl, requests=0, results=0, seconds=0).one()
        results: list[dict[str, float]] = []
        self._scores = {}
        for claim, result in batch:
            match = self._match(claim, result)
            if match or claim.found_via is Via.START:
                self._scores[claim.id] = match["score"] if match else 0
            if result.info.reason:
                continue
            if match and self._spent.results + len(results) < self._topic.max_records:
                results.append(match)
            else:
                result.body, result.info.reason = None, Reason.BUDGET_SPENT if match else Reason.OFF_TOPIC
        SQL.store_results(connection, **self._crawl, results=records(results))
        seconds, self._clock = time.monotonic() - self._clock, time.monotonic()
        self._spent = SQL.spend(
            connection,
            **self._crawl,
            requests=len(batch),
            results=len(results),
            seconds=seconds / self._worker.run.site.workers,
        ).one()

    def queue_next(self, connection: Connection, batch: FetchResults) -> None:
        self._queue(
            connection, [scored_link for claim, result in batch for scored_link in self._scored_links(claim, result)]
        )
        self._stop_if_spent(connection)

    def _start(self, transport: Transport) -> None:
        run = self._worker.run
        try:
            found, failure = search_the_web(run, self._topic, transport), None
        except SearchFailed as error:
            found, failure = [], str(error)
        scored_links = [(Candidate(url=url, found_via=Via.START), 2 * _SCORE_OF_A_START) for url in run.site.start_urls]
        scored_links += (
            (Candidate(url=url, found_via=Via.SEARCH), _SCORE_OF_A_START + 1 / rank)
            for rank, url in enumerate(found, 1)
        )
        with self._worker.transaction() as connection:
            self._queue(
                connection, [(self._admission.judge(candidate), link_score) for candidate, link_score in scored_links]
            )
            SQL.note_search(connection, **self._crawl, failure=failure and one_line(failure, 500))

    def _match(self, claim: Claim, result: FetchResult) -> dict[str, float] | None:
        scan = result.scan
        if not (scan and scan.topic_fit and scan.topic_fit.occurrences):
            return None
        links = sum(any(fit.occurrences for fit in self._fits(link.text, link.url)) for link in scan.links)
        score = matching.page_score(scan.topic_fit, links)
        return {"page_id": claim.id, "words": scan.topic_fit.occurrences, "links": links, "score": score}

    def _scored_links(self, claim: Claim, result: FetchResult) -> list[tuple[Candidate, float]]:
        is_readable = result.info.reason in (None, Reason.NOINDEX, Reason.OFF_TOPIC)
        if not (result.scan and claim.id in self._scores and is_readable) or result.is_nofollow:
            return []
        scored_links = []
        for link in result.scan.links:
            if not (
                link.is_asset or _names_a_file(link.url) or (link.is_nofollow and self._worker.run.site.respect_robots)
            ):
                candidate = Candidate(
                    url=link.url, found_via=Via.LINK, found_on_id=claim.id, link_text=link.text, depth=claim.depth + 1
                )
                link_score = matching.link_score(*self._fits(link.text, link.url), self._scores[claim.id])
                scored_links.append((self._admission.judge(candidate, claim.url), link_score))
        return sorted(scored_links, key=lambda scored_link: -scored_link[1])[:LINKS_FOLLOWED_FROM_A_PAGE]

    def _fits(self, anchor_text: str, url: str) -> tuple[matching.Fit, matching.Fit]:
        return matching.fit_of(anchor_text, self.topic_patterns), matching.fit_of_url(url, self.topic_patterns)

    def _queue(self, connection: Connection, scored_links: Sequence[tuple[Candidate, float]]) -> None:
        scored_links = [
            (candidate, link_score) for candidate, link_score in scored_links if candidate.role is Role.PAGE
        ]
        ids = Frontier(self._worker, connection).offer(candidate for candidate, _ in scored_links)
        provenance.raise_priority(
            connection,
            scored_links=records(
                [{"id": ids[candidate.url], "link_score": link_score} for candidate, link_score in scored_links]
            ),
        )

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


def _names_a_file(url: str) -> bool:
    """Such a link is counted, and not downloaded."""
    media_type = mimetypes.guess_type(urlsplit(url).path)[0] or ""
    return media_type.startswith(_FILE_TYPES) and not any(word in media_type for word in _TYPES_OF_PAGES)
