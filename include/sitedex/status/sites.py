"""How each site is doing."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.status.summary import Summary
from sitedex.store.queries import Queries

SQL = Queries(__file__)
RECENT_CRAWLS = 30


class Health(Struct):
    """The main crawls are the full ones, if the site has any. An add or a reindex does not hide their failure."""

    site: str
    documents: int = 0
    queued: int = 0
    fresh_at: datetime | None = None  # The end of the latest main crawl that succeeded.
    last_main_id: int | None = None  # The latest main crawl that has ended.
    crawls: list[Summary] = []  # The recent ones of every kind, the last main one, and `failures`. Newest first.
    failures: list[Summary] = []  # Those that no later crawl has made up for. A full crawl's comes first.

    @property
    def open_crawl(self) -> Summary | None:
        return next((crawl for crawl in self.crawls if crawl.is_open), None)

    @property
    def failure(self) -> Summary | None:
        return next(iter(self.failures), None)

    @property
    def telling_crawls(self) -> list[Summary]:
        """The crawls that show the site's present state: the open one and the failures, or else the last main one."""
        current = [crawl for crawl in self.crawls if crawl.is_open] + self.failures
        return current or [crawl for crawl in self.crawls if crawl.crawl_id == self.last_main_id]

    @property
    def last_crawl(self) -> Summary | None:
        return next(iter(self.telling_crawls), None)

    def name_of(self, failure: Summary) -> str:
        later = (crawl for crawl in self.crawls if crawl.crawl_id > failure.crawl_id and not crawl.is_open)
        return f"{'an earlier' if any(crawl.kind == failure.kind for crawl in later) else 'the last'} {failure.kind}"


def health_of_sites(engine: Engine, names: Collection[str] | None = None) -> list[Health]:
    """Of all sites, if no names are given."""
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        sites = SQL.health.structs(connection, Health, sites=None if names is None else list(names))
        by_name = {health.site: health for health in sites}
        failed_ids = list(SQL.standing_failures(connection, sites=list(by_name)).scalars())
        ids = failed_ids + [health.last_main_id for health in sites if health.last_main_id]
        crawls = SQL.crawls.structs(connection, Summary, sites=list(by_name), limit=RECENT_CRAWLS, ids=ids)
    by_id = {crawl.crawl_id: crawl for crawl in crawls}
    for crawl in crawls:
        by_name[crawl.site].crawls.append(crawl)
    for crawl_id in failed_ids:
        by_name[by_id[crawl_id].site].failures.append(by_id[crawl_id])
    return sites


def is_superseded(engine: Engine, crawl: Summary) -> bool:
    """Whether it has failed, and a later crawl has made up for that."""
    with engine.connect() as connection:
        return (
            crawl.has_failed and crawl.crawl_id not in SQL.standing_failures(connection, sites=[crawl.site]).scalars()
        )


def sites_left_behind(engine: Engine, listed: Collection[str]) -> list[str]:
    """The sites that were crawled from a sites file and have documents, but are not among those that it lists now."""
    with engine.connect() as connection:
        return list(SQL.left_behind(connection, listed=list(listed)).scalars())


def first_dags(engine: Engine) -> dict[str, str | None]:
    """For each site, in order of name, the DAG that first worked on it."""
    with engine.connect() as connection:
        return {row.name: row.dag_id for row in SQL.first_dags(connection)}
