"""The pages on a crawl: its progress and outcomes, and the URLs behind each outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from sitedex.reasons import Reason, Status
from sitedex.status.changes import Change, ChangeCount, ChangedUrl, change_counts, changed_urls
from sitedex.status.checks import CheckResult, check_results
from sitedex.status.outcomes import ListedUrl, ReasonCount, count_held, held_urls, reason_counts, urls_with_reason
from sitedex.status.runs import crawls_of_dag_run
from sitedex.status.sites import is_superseded
from sitedex.status.summary import Progress, Summary, find_crawl, progress
from sitedex.web.rendering import render
from sitedex.web.states import CrawlState
from sitedex.web.viewer import CurrentViewer, NotVisible, Viewer

URLS_ON_A_PAGE = 100

router = APIRouter()


@dataclass(frozen=True)
class CrawlDetails:
    state: CrawlState
    progress: Progress
    reasons: list[ReasonCount]
    is_superseded: bool
    checks: list[CheckResult]
    changes: list[ChangeCount]

    @property
    def urls_without_a_reason(self) -> dict[str, int]:
        """The numbers of failed and of skipped URLs whose reason is no longer known."""
        counts, counted = self.progress.summary, [row for row in self.reasons if row.is_counted]
        failed = sum(row.urls for row in counted if row.reason.status in (Status.FAILED, Status.GONE))
        return {"failed": counts.failed - failed, "skipped": counts.skipped - sum(row.urls for row in counted) + failed}


@router.get("/run")
def dag_run_tab(request: Request, viewer: CurrentViewer, dag_id: str, run_id: str) -> Response:
    kinds = crawls_of_dag_run(viewer.engine, dag_id, run_id)
    found = (find_crawl(viewer.engine, crawl_id) for crawl_id in kinds)
    crawls = [_details(viewer, summary) for summary in found if summary and summary.site in viewer.sites]
    dag_run = viewer.readable_dag_run(dag_id, run_id)
    return render(request, "run.html", crawls=crawls, own_kinds=kinds, dag=viewer.dag(dag_id), dag_run=dag_run)


@router.get("/crawl")
def one_crawl(request: Request, viewer: CurrentViewer, crawl_id: int) -> Response:
    return render(request, "crawl.html", crawl=_details(viewer, _visible_crawl(viewer, crawl_id)))


@router.get("/urls")
def urls(
    request: Request, viewer: CurrentViewer, crawl_id: int, reason: Reason, counted: bool = True, after: int = 0
) -> Response:
    summary = _visible_crawl(viewer, crawl_id)
    rows = urls_with_reason(viewer.engine, crawl_id, reason, is_counted=counted, after=after, limit=URLS_ON_A_PAGE + 1)
    return _list_page(request, "urls.html", rows, summary=summary, reason=reason)


@router.get("/held")
def held(request: Request, viewer: CurrentViewer, crawl_id: int, after: int = 0) -> Response:
    summary = _visible_crawl(viewer, crawl_id)
    rows = held_urls(viewer.engine, crawl_id, after=after, limit=URLS_ON_A_PAGE + 1)
    trimmed = summary.held - count_held(viewer.engine, crawl_id)
    return _list_page(request, "urls.html", rows, summary=summary, reason=None, trimmed=trimmed)


@router.get("/changes")
def changes(request: Request, viewer: CurrentViewer, crawl_id: int, change: Change, after: int = 0) -> Response:
    summary = _visible_crawl(viewer, crawl_id)
    rows = changed_urls(viewer.engine, crawl_id, change, after=after, limit=URLS_ON_A_PAGE + 1)
    return _list_page(request, "changes.html", rows, summary=summary, change=change)


def _list_page(request: Request, template: str, rows: Sequence[ListedUrl | ChangedUrl], **values: Any) -> Response:
    shown = rows[:URLS_ON_A_PAGE]
    more = request.url.include_query_params(after=shown[-1].id).query if len(rows) > len(shown) else None
    return render(request, template, urls=shown, query_of_more=more, **values)


def _visible_crawl(viewer: Viewer, crawl_id: int) -> Summary:
    summary = find_crawl(viewer.engine, crawl_id)
    if summary is None or summary.site not in viewer.sites:
        raise NotVisible
    return summary


def _details(viewer: Viewer, summary: Summary) -> CrawlDetails:
    engine = viewer.engine
    reasons = reason_counts(engine, summary.crawl_id)
    return CrawlDetails(
        CrawlState(viewer, summary),
        progress(engine, summary),
        reasons,
        is_superseded(engine, summary),
        check_results(engine, summary.crawl_id),
        change_counts(engine, summary.crawl_id),
    )
