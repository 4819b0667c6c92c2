"""The pages on a site's links, and on topics."""

from fastapi import APIRouter, Request, Response

from sitedex.job import TOPICS_SITE
from sitedex.status.links import link_report
from sitedex.status.topics import topic_results
from sitedex.store.queries import Queries
from sitedex.web.rendering import render
from sitedex.web.viewer import CurrentViewer

SQL = Queries(__file__)
FINDINGS_OF_A_KIND = 200

router = APIRouter()


@router.get("/links")
def links(request: Request, viewer: CurrentViewer, site: str | None = None) -> Response:
    report = None
    if site := site or next(iter(viewer.sites), None):
        viewer.check(site)
        report = link_report(viewer.engine, site, FINDINGS_OF_A_KIND)
    return render(request, "links.html", report=report, sites=viewer.sites)


@router.get("/topics")
def topics(request: Request, viewer: CurrentViewer, topic: str | None = None) -> Response:
    names: list[str] = []
    if TOPICS_SITE in viewer.sites:
        with viewer.engine.connect() as connection:
            names = list(SQL.topics(connection).scalars())
    topic = topic if topic in names else next(iter(names), None)
    results = topic_results(viewer.engine, topic) if topic else []
    return render(request, "topics.html", topics=names, topic=topic, results=results)
