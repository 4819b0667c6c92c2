"""Assigns the open crawl of the site `topics` to a topic."""

from sitedex.errors import UsageError
from sitedex.inputs.topics import Topic
from sitedex.store.queries import Queries
from sitedex.store.state.workers import Worker
from sitedex.store.transitions import queueing

SQL = Queries(__file__)


def begin_or_resume(worker: Worker, topic: Topic) -> None:
    """Resumes the crawl if its topic is the same, ignoring case. Otherwise replaces it, unless it is running."""
    run = worker.run
    with worker.transaction() as connection:
        current = SQL.current(connection, crawl_id=run.crawl_id, run_id=run.id, topic=topic.words).one_or_none()
        if current and current.is_the_same:
            return
        if current and current.is_busy:
            raise UsageError(f"the topic {current.topic!r} is being explored; start this one when that has ended")
        queueing.reset_for_topic(connection, site_id=run.site_id, crawl_id=run.crawl_id)
        SQL.stop(connection, crawl_id=run.crawl_id)
        SQL.begin(connection, crawl_id=run.crawl_id, topic=topic.words)
