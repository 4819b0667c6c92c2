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
    documents: int
    queued: int
    fresh_at: datetime | None  # The end of the latest main crawl that succeeded.
    last_main_id: int | None  # The latest main crawl that has ended.
    crawls: list[Summary] = []  # The recent ones of every kind, and the last main one. Newest first.

    @property
    def open_crawl(self) -> Summary | None:
        return next((crawl for crawl in self.crawls if crawl.is_open), None)

    @property
    def failure(self) -> Summary | None:
        """The last main crawl if it failed, or else the last crawl of any kind if that did."""
        ended = [crawl for crawl in self.crawls if not crawl.is_open]
        return next((crawl for crawl in self._last_main + ended[:1] if crawl.has_failed), None)

    @property
    def last_crawl(self) -> Summary | None:
        """The crawl that best shows the site's present state."""
        return self.open_crawl or self.failure or next(iter(self._last_main), None)

    @property
    def _last_main(self) -> list[Summary]:
        return [crawl for crawl in self.crawls if crawl.crawl_id == self.last_main_id]


def health_of_sites(engine: Engine, names: Collection[str] | None = None) -> list[Health]:
    """Of all sites, if no names are given."""
    with engine.connect() as connection:
        sites = SQL.health.structs(connection, Health, sites=None if names is None else list(names))
        by_name = {health.site: health for health in sites}
        main_ids = [health.last_main_id for health in sites if health.last_main_id]
        for crawl in SQL.crawls.structs(connection, Summary, sites=list(by_name), limit=RECENT_CRAWLS, ids=main_ids):
            by_name[crawl.site].crawls.append(crawl)
    return sites


def sites_left_behind(engine: Engine, listed: Collection[str]) -> list[str]:
    """The sites that were crawled from a sites file and have documents, but are not among those that it lists now."""
    with engine.connect() as connection:
        return list(SQL.left_behind(connection, listed=list(listed)).scalars())


def first_dags(engine: Engine) -> dict[str, str | None]:
    """For each site, in order of name, the DAG that first worked on it."""
    with engine.connect() as connection:
        return {row.name: row.dag_id for row in SQL.first_dags(connection)}
