"""The pages on a crawl: its progress and outcomes, and the URLs behind each outcome."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from sqlalchemy import Engine

from sitedex.reasons import Reason, Status
from sitedex.status.summary import ReasonCount, StageProgress, Summary, crawl_summary, progress, reason_counts
from sitedex.store.queries import Queries
from sitedex.web.rendering import render
from sitedex.web.viewer import CurrentViewer, NotVisible, Viewer

SQL = Queries(__file__)
URLS_ON_A_PAGE = 100

router = APIRouter()


class ListedUrl(Struct):
    id: int
    url: str
    reason: Reason
    http_status: int | None
    detail: str | None
    found_on: str | None


@dataclass(frozen=True)
class Crawl:
    summary: Summary
    dag_id: str
    is_latest: bool
    stages: list[StageProgress]
    reasons: list[ReasonCount]


@router.get("/run")
def crawls_of_dag_run(request: Request, viewer: CurrentViewer, dag_id: str, run_id: str) -> Response:
    with viewer.engine.connect() as connection:
        ids = SQL.of_dag_run(connection, dag_id=dag_id, run_id=run_id, sites=list(viewer.sites)).scalars().all()
    return render(request, "run.html", crawls=[_crawl(viewer, crawl_id) for crawl_id in ids], Reason=Reason)


@router.get("/crawl")
def one_crawl(request: Request, viewer: CurrentViewer, crawl_id: int) -> Response:
    return render(request, "crawl.html", crawl=_crawl(viewer, crawl_id), Reason=Reason)


@router.get("/urls")
def urls_with_reason(
    request: Request, viewer: CurrentViewer, crawl_id: int, reason: Reason, after: int = 0
) -> Response:
    site, is_latest = _checked(viewer, crawl_id)
    query = SQL.urls_now if is_latest and reason.status is not Status.WARNING else SQL.urls_then
    with viewer.engine.connect() as connection:
        urls = query.structs(
            connection, ListedUrl, crawl_id=crawl_id, reason=reason.value, after=after, limit=URLS_ON_A_PAGE + 1
        )
    return _list_page(request, "urls", site, crawl_id, reason, urls)


@router.get("/held")
def held_urls(request: Request, viewer: CurrentViewer, crawl_id: int, after: int = 0) -> Response:
    site, _ = _checked(viewer, crawl_id)
    with viewer.engine.connect() as connection:
        urls = SQL.held.structs(connection, ListedUrl, crawl_id=crawl_id, after=after, limit=URLS_ON_A_PAGE + 1)
    return _list_page(request, "held", site, crawl_id, None, urls)


def _list_page(
    request: Request, page: str, site: str, crawl_id: int, reason: Reason | None, urls: list[ListedUrl]
) -> Response:
    shown, has_more = urls[:URLS_ON_A_PAGE], len(urls) > URLS_ON_A_PAGE
    return render(
        request, "urls.html", page=page, site=site, crawl_id=crawl_id, reason=reason, urls=shown, has_more=has_more
    )


def _checked(viewer: Viewer, crawl_id: int) -> tuple[str, bool]:
    """The crawl's site, and whether the crawl is that site's latest."""
    with viewer.engine.connect() as connection:
        row = SQL.standing(connection, crawl_id=crawl_id).one_or_none()
    if row is None or row.site not in viewer.sites:
        raise NotVisible
    return row.site, row.is_latest


def _crawl(viewer: Viewer, crawl_id: int) -> Crawl:
    """Pages hold the state that the latest crawl left. What an earlier one found is read from lineage."""
    site, is_latest = _checked(viewer, crawl_id)
    engine = viewer.engine
    summary = crawl_summary(engine, crawl_id)
    stages = _stages(engine, summary) if is_latest else []
    reasons = reason_counts(engine, crawl_id) if is_latest else _reasons_then(engine, crawl_id)
    return Crawl(summary, viewer.sites[site], is_latest, stages, reasons)


def _stages(engine: Engine, summary: Summary) -> list[StageProgress]:
    with engine.connect() as connection:
        discovered = SQL.discovered(connection, crawl_id=summary.crawl_id).scalar_one()
    return [StageProgress("discover", discovered, 0), *progress(engine, summary.site)]


def _reasons_then(engine: Engine, crawl_id: int) -> list[ReasonCount]:
    with engine.connect() as connection:
        return SQL.reasons_then.structs(connection, ReasonCount, crawl_id=crawl_id)
