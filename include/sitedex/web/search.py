"""The search page, and its results as KML."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, cast

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, model_validator

from sitedex.errors import UsageError
from sitedex.job import TOPICS_SITE
from sitedex.search.client import Client, Facet, Filters, SectionHit, Sort, filters_of_find
from sitedex.search.explanation import explain_place
from sitedex.search.maps import as_kml, map_link
from sitedex.status.topics import TopicFind, latest_finds
from sitedex.web.rendering import HEADERS, render
from sitedex.web.viewer import CurrentViewer, Viewer

HITS_ON_A_PAGE = 10
LAST_PAGE = 100
MOST_MATCHES_COUNTED = 200_000  # Facets read every match.
KEYWORDS_SHOWN = 30
KEYWORD_SIZES = 4

router = APIRouter()


class SearchForm(BaseModel):
    q: str = ""
    match: Literal["any", "all"] = "any"
    site: str | None = None
    file_type: str | None = None
    language: str | None = None
    tag: str | None = None
    near_lat: float | None = None
    near_lon: float | None = None
    radius_km: float | None = None
    page: int = Field(1, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in fields.items() if str(value).strip()}

    @property
    def is_asked(self) -> bool:
        return bool(self.q) or self.near_lat is not None or self.near_lon is not None

    def changed(self, **changes: object) -> dict[str, object]:
        """The arguments of a link to a changed search. It opens on page 1, unless the page is what changes."""
        return self.model_dump(exclude_defaults=True, exclude={"page"}) | changes

    def filters(self, viewer: Viewer) -> dict[str, object]:
        """The search's filters, limited to the sites that the viewer may see."""
        if self.site:
            viewer.check(self.site)
        return {"site": list(viewer.sites)} | filters_of_find(
            cast(Filters, self.model_dump(include=set(Filters.__optional_keys__)))
        )

    def find(self, viewer: Viewer, max_results: int, skip: int = 0) -> list[SectionHit]:
        filters = self.filters(viewer)
        sort: Sort = "nearest" if "near" in filters else "relevance"
        return Client(viewer.engine, viewer.login_for).find(
            self.q, filters=filters, match=self.match, sort=sort, max_results=max_results, skip=skip
        )


class WhyForm(SearchForm):
    """A search, and the page to explain."""

    url: str
    of_site: str

    def changed(self, **changes: object) -> dict[str, object]:
        return super().changed(url=None, of_site=None, **changes)


@dataclass(frozen=True)
class SearchResults:
    hits: list[SectionHit] = field(default_factory=list)
    facets: dict[str, list[Facet]] = field(default_factory=dict)
    topic_finds: dict[tuple[str, str], TopicFind] = field(default_factory=dict)  # By site and URL.
    page: int = 1
    refusal: str | None = None

    @property
    def is_too_broad_to_count(self) -> bool:
        return any(hit.total > MOST_MATCHES_COUNTED for hit in self.hits[:1])

    @property
    def total(self) -> int:
        """Facets count the word matches exactly, but miss pages that are only pinned or found by meaning."""
        totals = [hit.total for hit in self.hits[:1] if hit.total_is_exact or self.is_too_broad_to_count]
        return max(sum(facet.documents for facet in self.facets.get("site", [])), len(self.hits), *totals)

    @property
    def pages(self) -> int:
        return min(math.ceil(self.total / HITS_ON_A_PAGE), LAST_PAGE)

    @property
    def cloud(self) -> list[tuple[str, int]]:
        """The commonest keywords in alphabetical order, each with a size that grows with the log of its count."""
        keywords = self.facets.get("keyword", [])[:KEYWORDS_SHOWN]
        most = max([2, *(keyword.documents for keyword in keywords)])
        return sorted((each.value, round(math.log(each.documents, most) * (KEYWORD_SIZES - 1))) for each in keywords)


@router.get("/search")
def search(request: Request, viewer: CurrentViewer, form: Annotated[SearchForm, Query()]) -> Response:
    results = _results(viewer, form) if viewer.sites and form.is_asked else None
    status = 400 if results and results.refusal else 200
    return render(request, "search.html", status, viewer=viewer, form=form, results=results, map_link=map_link)


@router.get("/why")
def why(request: Request, viewer: CurrentViewer, form: Annotated[WhyForm, Query()]) -> Response:
    viewer.check(form.of_site)
    client = Client(viewer.engine, viewer.login_for)
    try:
        standings = explain_place(client, form.of_site, form.url, form.q, form.filters(viewer), form.match)
    except UsageError as refusal:
        return render(request, "failure.html", 400, heading="That search cannot be made", cause=str(refusal))
    return render(request, "why.html", form=form, standings=standings)


@router.get("/search.kml")
def kml(request: Request, viewer: CurrentViewer, form: Annotated[SearchForm, Query()]) -> Response:
    """The positions of all results, on every page."""
    try:
        hits = form.find(viewer, HITS_ON_A_PAGE * LAST_PAGE)
    except UsageError as refusal:
        return render(request, "failure.html", 400, heading="That search cannot be made", cause=str(refusal))
    headers = HEADERS | {"Content-Disposition": 'attachment; filename="sitedex.kml"'}
    return Response(as_kml(hits), headers=headers, media_type="application/vnd.google-earth.kml+xml")


def _results(viewer: Viewer, form: SearchForm) -> SearchResults:
    """A page past the last one gives the last."""
    try:
        first = SearchResults(hits=form.find(viewer, HITS_ON_A_PAGE))
        counted = first if first.is_too_broad_to_count else replace(first, facets=_facets(viewer, form))
    except UsageError as refusal:
        return SearchResults(refusal=str(refusal))
    page = max(min(form.page, counted.pages), 1)
    hits = form.find(viewer, HITS_ON_A_PAGE, (page - 1) * HITS_ON_A_PAGE) if page > 1 else first.hits
    topic_urls = [hit.url for hit in hits if hit.site == TOPICS_SITE]
    finds = latest_finds(viewer.engine, topic_urls) if topic_urls else []
    return replace(counted, page=page, hits=hits, topic_finds={(TOPICS_SITE, find.url): find for find in finds})


def _facets(viewer: Viewer, form: SearchForm) -> dict[str, list[Facet]]:
    facets = defaultdict(list)
    for facet in Client(viewer.engine).facets(form.q, filters=form.filters(viewer), match=form.match):
        facets[facet.facet].append(facet)
    return dict(facets)
