"""The search page, and its results as KML."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self, cast

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, model_validator

from sitedex.errors import UsageError
from sitedex.search.client import Client, Facet, Filters, Hit
from sitedex.search.maps import as_kml, map_link
from sitedex.web.rendering import HEADERS, render
from sitedex.web.viewer import CurrentViewer, Viewer

HITS_ON_A_PAGE = 10
LAST_PAGE = 100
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
    page: int = Field(1, ge=1, le=LAST_PAGE)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in fields.items() if str(value).strip()}

    @property
    def filters(self) -> Filters:
        return cast(Filters, self.model_dump(exclude={"q", "page"}))

    @property
    def is_asked(self) -> bool:
        return bool(self.q) or self.near_lat is not None or self.near_lon is not None

    def changed(self, **changes: object) -> dict[str, object]:
        """The arguments of a link to another question, on its first page unless that is the change."""
        return self.model_dump(exclude_defaults=True, exclude={"page"}) | changes

    def visible_to(self, viewer: Viewer) -> Self:
        """The SQL function searches one site or all, so a user who may not see all searches one at a time."""
        if self.site is None and viewer.sees_every_site:
            return self
        site = self.site or next(iter(viewer.sites), None)
        viewer.check(site)
        return self.model_copy(update={"site": site})


@dataclass(frozen=True)
class SearchResults:
    hits: list[Hit] = field(default_factory=list)
    facets: dict[str, list[Facet]] = field(default_factory=dict)
    suggestion: str | None = None
    refusal: str | None = None

    @property
    def total(self) -> int:
        return sum(facet.documents for facet in self.facets.get("site", []))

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
    results = None
    if viewer.sites:
        form = form.visible_to(viewer)
        results = _results(Client(viewer.engine), form) if form.is_asked else None
    status = 400 if results and results.refusal else 200
    return render(request, "search.html", status, viewer=viewer, form=form, results=results, map_link=map_link)


@router.get("/search.kml")
def kml(request: Request, viewer: CurrentViewer, form: Annotated[SearchForm, Query()]) -> Response:
    """The positions among all the results that paging reaches."""
    filters = form.visible_to(viewer).filters
    try:
        hits = Client(viewer.engine).search(form.q, max_results=HITS_ON_A_PAGE * LAST_PAGE, **filters)
    except UsageError as refusal:
        return render(request, "failure.html", 400, heading="That search cannot be made", cause=str(refusal))
    headers = HEADERS | {"Content-Disposition": 'attachment; filename="sitedex.kml"'}
    return Response(as_kml(hits), headers=headers, media_type="application/vnd.google-earth.kml+xml")


def _results(client: Client, form: SearchForm) -> SearchResults:
    skip = (form.page - 1) * HITS_ON_A_PAGE
    try:
        hits = client.search(form.q, max_results=HITS_ON_A_PAGE, skip=skip, **form.filters)
    except UsageError as refusal:
        return SearchResults(refusal=str(refusal))
    facets = defaultdict(list)
    for facet in client.facets(form.q, **form.filters):
        facets[facet.facet].append(facet)
    return SearchResults(hits, dict(facets), client.suggest(form.q, site=form.site))
