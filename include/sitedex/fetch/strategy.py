"""Where a crawl goes from the pages that it has fetched. Each kind of crawl has its course."""

from collections.abc import Sequence

from sqlalchemy import Connection

from sitedex import rule_versions as rules
from sitedex.fetch.outlinks import Sightings
from sitedex.fetch.result import Answer, Claim
from sitedex.store.lineage import Event, Stage
from sitedex.store.queries import Queries
from sitedex.store.workers import Worker

Answers = Sequence[tuple[Claim, Answer]]
MAX_BACKLOG = 512
SQL = Queries(__file__)


class Course:
    """This one goes nowhere, which is the course of adding single URLs."""

    topic_patterns: Sequence[str] = ()

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._survey_rules = rules.survey_rules(worker.run.site)

    def begin(self) -> None:
        """Is called before the first URL is claimed."""

    def room(self, backlog: int) -> int:
        """How many more URLs may be claimed."""
        return MAX_BACKLOG - backlog

    def survey_rules(self, claim: Claim) -> str | None:
        """None if the site's next crawl must read this page again, changed or not, to follow its links."""
        return self._survey_rules if claim.is_only_added else None

    def review(self, connection: Connection, answers: Answers) -> None:
        """May change the answers before they are stored."""

    def go_on(self, connection: Connection, answers: Answers) -> None:
        """Queues what the stored answers lead to."""


class SiteCourse(Course):
    """Follows every link, sitemap and feed."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self._sightings = Sightings(worker)

    def begin(self) -> None:
        """Queues the pages that an `add` has read during this crawl, without following their links."""
        run = self._worker.run
        with self._worker.transaction() as connection:
            ids = SQL.requeue_unfollowed(connection, site_id=run.site_id, crawl_id=run.crawl_id).scalars()
            events = [Event(page_id, "queued", detail="its links have not been followed") for page_id in ids]
            self._worker.record(connection, events, Stage.DISCOVER)

    def survey_rules(self, claim: Claim) -> str | None:
        return self._survey_rules

    def go_on(self, connection: Connection, answers: Answers) -> None:
        self._sightings.queue_links(connection, answers)
