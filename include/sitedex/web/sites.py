"""The pages on all sites, and on one."""

from collections import defaultdict
from datetime import datetime

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from sqlalchemy import Engine

from sitedex.status.summary import Summary
from sitedex.store.queries import Queries
from sitedex.web.rendering import render
from sitedex.web.viewer import CurrentViewer

SQL = Queries(__file__)
CRAWLS_SHOWN = 30

router = APIRouter()


class Health(Struct):
    site: str
    documents: int
    queued: int
    is_worked_on: bool  # A crawl stays open after its run has been stopped, until the next run.
    fresh_at: datetime | None  # The end of the latest crawl that succeeded. A reindex fetches nothing, so it is none.
    crawls: list[Summary] = []  # The latest, newest first.


@router.get("/")
def all_sites(request: Request, viewer: CurrentViewer) -> Response:
    return render(request, "sites.html", sites=_health(viewer.engine, list(viewer.sites)), slots=CRAWLS_SHOWN)


@router.get("/site")
def one_site(request: Request, viewer: CurrentViewer, site: str) -> Response:
    viewer.check(site)
    [health] = _health(viewer.engine, [site])
    return render(request, "site.html", health=health, dag_id=viewer.sites[site], slots=CRAWLS_SHOWN)


def _health(engine: Engine, names: list[str]) -> list[Health]:
    crawls = defaultdict(list)
    with engine.connect() as connection:
        sites = SQL.health.structs(connection, Health, sites=names)
        for crawl in SQL.recent_crawls.structs(connection, Summary, sites=names, limit=CRAWLS_SHOWN):
            crawls[crawl.site].append(crawl)
    for health in sites:
        health.crawls = crawls[health.site]
    return sites
