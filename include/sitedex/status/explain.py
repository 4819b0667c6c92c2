"""How a URL was found and what became of it."""

from collections.abc import Container
from datetime import datetime
from difflib import SequenceMatcher

from msgspec import Struct
from sqlalchemy import Engine

from sitedex import urls
from sitedex.reasons import Reason
from sitedex.store.queries import Queries
from sitedex.store.state.frontier import Via

SQL = Queries(__file__)
MAX_STEPS = 40

_HOW = {
    Via.START: "a start URL",
    Via.LINK: "linked",
    Via.LOGIN_PAGE: "linked from a login page",
    Via.REDIRECT: "redirected to",
    Via.SITEMAP: "listed in the sitemap",
    Via.FEED: "listed in the feed",
    Via.ROBOTS: "named in robots.txt",
    Via.SETTINGS: "named in the site's settings",
    Via.GUESS: "the usual place of a sitemap",
    Via.FOLDER: "a file in the site's folder",
    Via.SEARCH: "a result of the web search",
    Via.ADDED: "added by itself",
}


class Hop(Struct):
    url: str
    found_via: Via
    link_text: str | None

    @property
    def how(self) -> str:
        return (
            f'linked as "{self.link_text}"' if self.found_via == Via.LINK and self.link_text else _HOW[self.found_via]
        )


class Step(Struct):
    crawl_id: int
    stage: str
    outcome: str
    reason: str | None
    detail: str | None
    http_status: int | None
    content_hash: str | None
    occurred_at: datetime
    dag_id: str | None
    run_id: str | None
    task_id: str | None
    map_index: int | None
    try_number: int | None

    @property
    def facts(self) -> str:
        status = f"HTTP {self.http_status}" if self.http_status else None
        content_hash = f"hash {self.content_hash[:12]}" if self.content_hash else None
        return ", ".join(filter(None, [self.reason, status, self.detail, content_hash]))

    @property
    def task(self) -> str | None:
        index = f"[{self.map_index}]" if self.map_index is not None and self.map_index >= 0 else ""
        return self.task_id and f"task {self.task_id}{index}, try {self.try_number}"


class UrlHistory(Struct):
    """What one site knows about one URL."""

    id: int
    site: str
    url: str
    status: str
    reason: Reason | None
    detail: str | None
    http_status: int | None
    is_searchable: bool
    title: str | None
    is_a_twin: bool  # Of the URL that was asked for.
    path: list[Hop] = []  # From a start URL, sitemap or addition, down to this URL.
    steps: list[Step] = []  # The latest, oldest first.

    @property
    def explanation(self) -> str | None:
        return self.reason and self.reason.explain(self.http_status, self.detail)


def histories_of(engine: Engine, url: str, sites: Container[str] | None = None) -> list[UrlHistory]:
    """In these sites, or in all. If none of them has seen the URL, those of its twins."""
    with engine.connect() as connection:
        pages = SQL.pages.structs(connection, UrlHistory, url=urls.as_stored(url))
        known = [each for each in pages if sites is None or each.site in sites]
        histories = [each for each in known if not each.is_a_twin] or known
        for history in histories:
            history.path = SQL.path.structs(connection, Hop, page_id=history.id)
            history.steps = SQL.steps.structs(connection, Step, page_id=history.id, limit=MAX_STEPS)
    return histories


def nearest_known_url(engine: Engine, url: str) -> tuple[str, str] | None:
    """The most similar known URL on the same host, with its site's name first. A hint for an unknown URL."""
    with engine.connect() as connection:
        rows = SQL.neighbours(connection, url=urls.as_stored(url), origin=urls.origin_of(url) + "/").all()
    nearest = max(rows, key=lambda row: SequenceMatcher(a=row.url, b=url).ratio(), default=None)
    return (nearest.site, nearest.url) if nearest else None
