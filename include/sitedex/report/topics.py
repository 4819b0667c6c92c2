"""Decides, when a topic crawl ends, whether its results replace the topic's earlier ones."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row

from sitedex.store.queries import Queries
from sitedex.store.state.runs import Run
from sitedex.store.transitions import removal

SQL = Queries(__file__)


def replace_results(connection: Connection, run: Run, *, has_succeeded: bool) -> Sequence[Row[Any]]:
    """Returns the pages that are no longer a result of any topic."""
    if run.job.topic is None:
        return []
    for each in SQL.explorations(connection, crawl_id=run.crawl_id).all():
        SQL.make_current(connection, id=each.id, topic=each.topic, has_succeeded=has_succeeded and not each.is_stopped)
    SQL.drop_results(connection, site_id=run.site_id, crawl_id=run.crawl_id, max_records=run.job.topic.max_records)
    return removal.retire_topic_results(connection, site_id=run.site_id).all()
