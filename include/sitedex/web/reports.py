"""The pages on a site's links, and on topics."""

from fastapi import APIRouter, Request, Response

from sitedex.job import TOPICS_SITE
from sitedex.status.links import link_report
from sitedex.status.topics import topic_results, topic_statuses
from sitedex.web.rendering import render
from sitedex.web.viewer import CurrentViewer

URLS_OF_A_KIND = 200
REFERRERS_OF_A_URL = 20

router = APIRouter()


@router.get("/links")
def links(request: Request, viewer: CurrentViewer, site: str | None = None) -> Response:
    report = None
    if site := site or next(iter(viewer.sites), None):
        viewer.check(site)
        report = link_report(viewer.engine, site, URLS_OF_A_KIND, REFERRERS_OF_A_URL)
    return render(request, "links.html", report=report, sites=viewer.sites)


@router.get("/topics")
def topics(request: Request, viewer: CurrentViewer, topic: str | None = None) -> Response:
    known = topic_statuses(viewer.engine) if TOPICS_SITE in viewer.sites else []
    asked_for = topic_statuses(viewer.engine, topic) if known and topic else []
    if topic and not asked_for:
        cause = "It has not been explored, or you may not read the DAG that explores topics."
        return render(request, "failure.html", 404, heading="There is no such topic", cause=cause)
    chosen = next(iter(asked_for or known), None)
    results = topic_results(viewer.engine, chosen.topic) if chosen else []
    return render(request, "topics.html", topics=known, chosen=chosen, results=results)
