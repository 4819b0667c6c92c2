"""A crawl's result and its counts, at its end or on the way."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Engine

from sitedex.reasons import AT_ROBOTS, NOT_REQUESTED
from sitedex.store.queries import Queries

SQL = Queries(__file__)
MOST_PAGES_COUNTED = 20_000  # In a larger open crawl, the counts are estimated from a sample.
SAMPLE_SIZE = 2000


class Counts(Struct):
    # Each URL of a crawl that has ended is in exactly one of these five.
    loaded: int
    unchanged: int
    not_due: int  # Left alone by an adaptive recrawl.
    skipped: int
    failed: int
    # Of those URLs, the ones that passed a stage.
    requested: int
    extracted: int
    cleaned: int
    # Sitemaps, feeds, and links that are only checked. They are in no other count.
    other_requests: int
    # Documents.
    removed: int
    held: int
    documents: int

    @property
    def url_outcomes(self) -> dict[str, int]:
        names = "loaded", "unchanged", "not_due", "skipped", "failed"
        return {name.replace("_", " "): getattr(self, name) for name in names}

    @property
    def urls(self) -> int:
        return sum(self.url_outcomes.values())


class Summary(Counts):
    """A row of the view `sitedex.crawls`. The counts of an open crawl are those at the end of its last run."""

    site: str
    crawl_id: int
    kind: str
    status: str
    reason: str | None
    message: str | None
    started_at: datetime
    finished_at: datetime | None
    # The measure of the site, once the crawl has ended.
    words: int | None = None
    self_queries: int | None = None
    self_found: int | None = None

    @property
    def self_found_share(self) -> float | None:
        return (self.self_found or 0) / self.self_queries if self.self_queries else None

    @property
    def is_open(self) -> bool:
        return self.status == "running"

    @property
    def has_failed(self) -> bool:
        return self.status == "failed"

    @property
    def added_nothing(self) -> bool:
        """Such an add has not failed, but it is no good crawl either. The query `health` has the same rule."""
        return (self.kind, self.status) == ("add", "succeeded") and not self.loaded + self.unchanged + self.removed

    @property
    def result(self) -> str:
        return "nothing added" if self.added_nothing else self.status

    @property
    def needs_approval(self) -> bool:
        """Whether allowing deletions would let the crawl pass. It does not help after an outage."""
        return self.reason in ("deletions_held", "mass_change", "text_loss")

    @property
    def counts(self) -> dict[str, int]:
        """The counts that an Asset's event carries."""
        names = "requested", "loaded", "unchanged", "skipped", "failed", "removed", "held", "documents"
        return {name: getattr(self, name) for name in names}


class StageProgress(Struct):
    stage: str
    done: int
    waiting: int


class Progress(Struct):
    summary: Summary  # With the counts of this moment.
    queue: dict[str, int]  # The URLs that wait for each stage.
    queued_other_requests: int = 0
    is_estimated: bool = False

    @property
    def queued(self) -> int:
        return sum(self.queue.values())

    @property
    def stages(self) -> list[StageProgress]:
        counts = self.summary
        done = {
            "discover": counts.urls + self.queued,
            "fetch": counts.requested,
            "extract": counts.extracted,
            "clean": counts.cleaned,
            "load": counts.loaded,
        }
        return [StageProgress(stage, count, self.queue.get(stage, 0)) for stage, count in done.items()]


def crawl_summary(engine: Engine, crawl_id: int) -> Summary:
    with engine.connect() as connection:
        return SQL.crawl.structs(connection, Summary, crawl_id=crawl_id)[0]


def find_crawl(engine: Engine, crawl_id: int) -> Summary | None:
    with engine.connect() as connection:
        return next(iter(SQL.crawl.structs(connection, Summary, crawl_id=crawl_id)), None)


def embedding_progress(engine: Engine, site: str) -> StageProgress | None:
    """Counts the site's documents, while its embed stage is at work."""
    with engine.connect() as connection:
        return next(iter(SQL.embedding_progress.structs(connection, StageProgress, site=site)), None)


def open_crawl(engine: Engine, site: str) -> Summary | None:
    with engine.connect() as connection:
        return next(iter(SQL.open_crawl.structs(connection, Summary, site=site)), None)


def current_counts(
    connection: Connection, site_id: int, crawl_id: int, step: int = 1, *, is_slight: bool = False
) -> Counts:
    """Reads one of the site's pages in `step`, or just the crawl's own if it has only added a few.

    The counts hold only until the site's next crawl, so the report stage stores them.
    """
    not_requested = [reason.value for reason in NOT_REQUESTED]
    return SQL.current_counts.structs(
        connection,
        Counts,
        site_id=site_id,
        crawl_id=crawl_id,
        step=step,
        is_slight=is_slight,
        not_requested=not_requested,
        at_robots=AT_ROBOTS,
    )[0]


def progress(engine: Engine, summary: Summary) -> Progress:
    if not summary.is_open:
        return Progress(summary, {})
    # One snapshot, so that a URL which moves on between the two queries is counted once.
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        crawl = SQL.size(connection, crawl_id=summary.crawl_id).one()
        site_id, pages = crawl.site_id, crawl.pages
        # An odd step avoids bias where pages come in pairs or tens.
        step = pages // SAMPLE_SIZE | 1 if pages > MOST_PAGES_COUNTED else 1
        counts = current_counts(connection, site_id, summary.crawl_id, step)
        queue = {row.stage: row.urls for row in SQL.queue(connection, site_id=site_id, step=step)}
    other_requests = queue.pop(None, 0)
    return Progress(replace(summary, **asdict(counts)), queue, other_requests, is_estimated=step > 1)
