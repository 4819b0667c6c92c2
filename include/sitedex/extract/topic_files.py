"""Judges the files that a topic crawl has fetched. Fetch judges web pages, but cannot read a file's text."""

from collections.abc import Collection

from sqlalchemy import Connection

from sitedex.document import Document
from sitedex.fetch.topic.exploration import Exploration, ScoredPage
from sitedex.fetch.topic.scoring import relevance_of_text
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.runs import Run


class TopicFiles:
    """Does nothing in other kinds of crawl."""

    def __init__(self, run: Run) -> None:
        self._exploration = Exploration(run, run.job.topic) if run.job.topic else None
        self._on_topic: list[ScoredPage] = []

    def judge(self, page_id: int, result: Document | Rejected) -> Document | Rejected:
        if self._exploration is None or isinstance(result, Rejected) or result.file_type == "html":
            return result
        relevance = relevance_of_text(
            self._exploration.patterns,
            title=result.title or "",
            headings=". ".join(result.headings),
            text=result.content,
        )
        if not relevance.is_on_topic:
            return Rejected(Reason.OFF_TOPIC)
        self._on_topic.append(self._exploration.score(page_id, relevance, result.links))
        return result

    def store_results(self, connection: Connection, page_ids: Collection[int]) -> None:
        """Of the files judged since the last call, those with these ids."""
        if self._exploration:
            self._exploration.add_results(connection, [page for page in self._on_topic if page.page_id in page_ids])
            self._on_topic.clear()
