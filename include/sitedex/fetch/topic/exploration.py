"""One exploration of a topic: its words, what it has spent of its budgets, and its results."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from sqlalchemy import Connection

from sitedex.document import Link
from sitedex.fetch.topic import matching
from sitedex.fetch.topic.scoring import Relevance, page_score
from sitedex.inputs.topics import Topic
from sitedex.store.queries import Queries, records
from sitedex.store.state.runs import Run

SQL = Queries(__file__)


class Spending(Struct):
    requests: int
    results: int
    seconds: float
    has_searched: bool


class ScoredPage(Struct):
    page_id: int
    matching_words: int
    matching_links: int
    score: float


class Exploration:
    def __init__(self, run: Run, topic: Topic) -> None:
        self.topic = topic
        self.language = topic.language or (None if run.site.language == "auto" else run.site.language)
        with run.engine.connect() as connection:
            self._id = SQL.of_crawl(connection, crawl_id=run.crawl_id).scalar_one()
            stems = SQL.stems(connection, words=matching.words_of(topic.words), language=self.language or "en").all()
        content_words = [row for row in stems if not row.is_noise]
        self.patterns = list(dict.fromkeys(matching.pattern_for(row.word, row.stem) for row in content_words or stems))

    def score(self, page_id: int, relevance: Relevance, links: Iterable[Link]) -> ScoredPage:
        matching_links = sum(any(fit.occurrences for fit in self.fits_of(link)) for link in links)
        return ScoredPage(page_id, relevance.matching_words, matching_links, page_score(relevance, matching_links))

    def fits_of(self, link: Link) -> tuple[matching.Fit, matching.Fit]:
        """Of its text, and of its URL."""
        return matching.fit_of(link.text, self.patterns), matching.fit_of_url(link.url, self.patterns)

    def add_results(self, connection: Connection, pages: Sequence[ScoredPage]) -> None:
        if pages:
            SQL.add_results(connection, id=self._id, pages=records(pages))

    def spend(self, connection: Connection, requests: int = 0, seconds: float = 0) -> Spending:
        """Returns the totals of all workers."""
        return SQL.spend.structs(connection, Spending, id=self._id, requests=requests, seconds=seconds)[0]

    def note_search(self, connection: Connection, failure: str | None) -> None:
        SQL.note_search(connection, id=self._id, failure=failure)
