"""The search page, and its results as KML."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace

from fastapi import APIRouter, Request, Response

from sitedex.errors import UsageError
from sitedex.job import TOPICS_SITE
from sitedex.search.client import Client, Facet, SectionHit, Sort
from sitedex.search.explanation import explain_place
from sitedex.search.maps import as_kml, map_link
from sitedex.status.reading import Reading, reading_of
from sitedex.status.topics import TopicFind, latest_finds
from sitedex.web.rendering import HEADERS, render
from sitedex.web.search_form import AskedSearch, SearchForm
from sitedex.web.viewer import CurrentViewer, Viewer

HITS_ON_A_PAGE = 10
LAST_PAGE = 100
MOST_MATCHES_COUNTED = 200_000  # Facets read every match.
KEYWORDS_SHOWN = 30
KEYWORD_SIZES = 4
FIELD_VALUES_SHOWN = 10
_HEADINGS = {"site": "Site", "file_type": "File type", "language": "Language"}
_ANYWHERE = {"near": {"lat": 0, "lon": 0}}  # Without a radius, any position passes.

router = APIRouter()


@dataclass(frozen=True)
class SearchResults:
    hits: list[SectionHit] = field(default_factory=list)
    facets: dict[str, list[Facet]] = field(default_factory=dict)
    topic_finds: dict[tuple[str, str], TopicFind] = field(default_factory=dict)  # By site and URL.
    page: int = 1
    reading: Reading | None = None
    has_positions: bool = False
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
    def groups(self) -> list[tuple[str, list[Facet]]]:
        """The facets under their headings: the built-in ones, and then each custom field's commonest values."""
        fields = sorted(self.facets.keys() - {*_HEADINGS, "keyword"})
        built_in = [(heading, self.facets[name]) for name, heading in _HEADINGS.items() if name in self.facets]
        return built_in + [(name, self.facets[name][:FIELD_VALUES_SHOWN]) for name in fields]

    @property
    def cloud(self) -> list[tuple[str, int]]:
        """The commonest keywords in alphabetical order, each with a size that grows with the log of its count."""
        keywords = self.facets.get("keyword", [])[:KEYWORDS_SHOWN]
        most = max([2, *(keyword.documents for keyword in keywords)])
        return sorted((each.value, round(math.log(each.documents, most) * (KEYWORD_SIZES - 1))) for each in keywords)


@router.get("/search")
def search(request: Request, viewer: CurrentViewer, form: AskedSearch) -> Response:
    results = _results(viewer, form) if viewer.sites and form.is_asked else None
    status = 400 if results and results.refusal else 200
    return render(request, "search.html", status, viewer=viewer, form=form, results=results, map_link=map_link)


@router.get("/why")
def why(request: Request, viewer: CurrentViewer, form: AskedSearch, url: str, of_site: str) -> Response:
    viewer.check(of_site)
    client = Client(viewer.engine, viewer.login_for)
    try:
        standings = explain_place(client, of_site, url, form.q, form.filters(viewer), form.match, correct=form.correct)
    except UsageError as refusal:
        return _refused(request, refusal)
    return render(request, "why.html", form=form, url=url, standings=standings)


@router.get("/search.kml")
def kml(request: Request, viewer: CurrentViewer, form: AskedSearch) -> Response:
    """The best results that have a position."""
    try:
        hits = _find(viewer, form, HITS_ON_A_PAGE * LAST_PAGE, needs_position=True)
    except UsageError as refusal:
        return _refused(request, refusal)
    headers = HEADERS | {"Content-Disposition": 'attachment; filename="sitedex.kml"'}
    return Response(as_kml(hits), headers=headers, media_type="application/vnd.google-earth.kml+xml")


def _refused(request: Request, refusal: UsageError) -> Response:
    return render(request, "failure.html", 400, heading="That search cannot be made", cause=str(refusal))


def _results(viewer: Viewer, form: SearchForm) -> SearchResults:
    """A page past the last one gives the last."""
    try:
        first = SearchResults(hits=_find(viewer, form, HITS_ON_A_PAGE))
        counted = first if first.is_too_broad_to_count else replace(first, facets=_facets(viewer, form))
    except UsageError as refusal:
        return SearchResults(refusal=str(refusal))
    page = max(min(form.page, counted.pages), 1)
    hits = _find(viewer, form, HITS_ON_A_PAGE, (page - 1) * HITS_ON_A_PAGE) if page > 1 else first.hits
    topic_urls = [hit.url for hit in hits if hit.site == TOPICS_SITE]
    finds = latest_finds(viewer.engine, topic_urls) if topic_urls else []
    return replace(
        counted,
        page=page,
        hits=hits,
        topic_finds={(TOPICS_SITE, find.url): find for find in finds},
        reading=reading_of(viewer.engine, form.q, form.sites(viewer), form.match, correct=form.correct),
        has_positions=any(hit.latitude is not None for hit in hits) or _has_positions(viewer, form),
    )


def _find(
    viewer: Viewer, form: SearchForm, max_results: int, skip: int = 0, *, needs_position: bool = False
) -> list[SectionHit]:
    filters = (_ANYWHERE if needs_position else {}) | form.filters(viewer)
    sort: Sort = "nearest" if form.has_place else "relevance"
    return Client(viewer.engine, viewer.login_for).find(
        form.q, filters=filters, match=form.match, sort=sort, max_results=max_results, skip=skip, correct=form.correct
    )


def _has_positions(viewer: Viewer, form: SearchForm) -> bool:
    """Sorts by distance, which needs no ranking and no vector."""
    filters = _ANYWHERE | form.filters(viewer)
    find = Client(viewer.engine).find
    return bool(find(form.q, filters=filters, match=form.match, sort="nearest", max_results=1, correct=form.correct))


def _facets(viewer: Viewer, form: SearchForm) -> dict[str, list[Facet]]:
    facets = defaultdict(list)
    for facet in Client(viewer.engine).facets(
        form.q, filters=form.filters(viewer), match=form.match, correct=form.correct
    ):
        facets[facet.facet].append(facet)
    return dict(facets)
