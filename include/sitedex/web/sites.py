"""The pages on all sites, and on one: its documents, and its crawls."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from sitedex.search.client import Client, SectionHit
from sitedex.status.documents import ListedDocument, count_documents, list_documents, stored_document
from sitedex.status.sites import RECENT_CRAWLS, Health, health_of_sites
from sitedex.web.rendering import render
from sitedex.web.states import CrawlState, SiteState
from sitedex.web.viewer import CurrentViewer, NotVisible, Viewer

DOCUMENTS_ON_A_PAGE = 25
MATCHES_PAGED = 1000

router = APIRouter()


@dataclass(frozen=True)
class DocumentPage:
    documents: list[ListedDocument] | list[SectionHit]
    total: int
    number: int
    last_number: int


@router.get("/")
def all_sites(request: Request, viewer: CurrentViewer) -> Response:
    crawled = [SiteState(viewer, health) for health in health_of_sites(viewer.engine, viewer.sites)]
    uncrawled = (SiteState(viewer, Health(site)) for site in sorted(viewer.uncrawled_sites))
    sites = crawled + [site for site in uncrawled if site.mistake]
    return render(request, "sites.html", sites=sites, slots=RECENT_CRAWLS)


@router.get("/site")
def site_documents(
    request: Request,
    viewer: CurrentViewer,
    site: str,
    q: str = "",
    tag: str | None = None,
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    about_site = _about_site(viewer, site)
    found = _matching(viewer, site, q, tag, page) if q.strip() else _listed(viewer, site, tag, page)
    return render(request, "documents.html", **about_site, found=found, q=q, tag=tag)


@router.get("/crawls")
def site_crawls(request: Request, viewer: CurrentViewer, site: str) -> Response:
    return render(request, "crawls.html", **_about_site(viewer, site))


@router.get("/document")
def one_document(request: Request, viewer: CurrentViewer, site: str, url: str) -> Response:
    viewer.check(site)
    if (document := stored_document(viewer.engine, site, url)) is None:
        raise NotVisible
    return render(request, "document.html", site=site, document=document)


def _about_site(viewer: Viewer, site: str) -> dict[str, Any]:
    viewer.check(site)
    [health] = health_of_sites(viewer.engine, [site])
    return {
        "health": health,
        "site_state": SiteState(viewer, health),
        "dag_id": viewer.sites[site],
        "state_of": partial(CrawlState, viewer),
        "slots": RECENT_CRAWLS,
    }


def _listed(viewer: Viewer, site: str, tag: str | None, page: int) -> DocumentPage:
    total = count_documents(viewer.engine, site, tag)
    page = min(page, _last_page(total))
    skip = (page - 1) * DOCUMENTS_ON_A_PAGE
    documents = list_documents(viewer.engine, site, tag, skip=skip, limit=DOCUMENTS_ON_A_PAGE)
    return DocumentPage(documents, total, page, _last_page(total))


def _matching(viewer: Viewer, site: str, words: str, tag: str | None, page: int) -> DocumentPage:
    filters = {"tag": tag} if tag else {}
    find = partial(Client(viewer.engine).find, words, site=site, filters=filters, typing=True, match="all")
    hits = find(max_results=DOCUMENTS_ON_A_PAGE)
    total = hits[0].total if hits else 0
    last_page = _last_page(min(total, MATCHES_PAGED))
    if (page := min(page, last_page)) > 1:
        hits = find(max_results=DOCUMENTS_ON_A_PAGE, skip=(page - 1) * DOCUMENTS_ON_A_PAGE)
    return DocumentPage(hits, total, page, last_page)


def _last_page(documents: int) -> int:
    return max(1, math.ceil(documents / DOCUMENTS_ON_A_PAGE))
