"""A search as the page's address holds it."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError

from sitedex.errors import UsageError
from sitedex.status.reading import known_fields
from sitedex.web.viewer import CurrentViewer, Viewer

_BUILT_IN_FILTERS = "file_type", "language", "tag"
_FIELD_PREFIX = "field."  # For a custom field that has the name of one of the page's own arguments.


class SearchForm(BaseModel):
    q: str = ""
    match: Literal["any", "all"] = "any"
    correct: bool = True
    site: str | None = None
    near_lat: float | None = None
    near_lon: float | None = None
    radius_km: float | None = None
    page: int = Field(1, ge=1)
    narrowings: tuple[tuple[str, str], ...] = ()  # Filters and their values. All of them must hold.

    @property
    def has_place(self) -> bool:
        return {self.near_lat, self.near_lon, self.radius_km} != {None}

    @property
    def is_asked(self) -> bool:
        return bool(self.q) or self.has_place

    @property
    def narrowing_arguments(self) -> Mapping[str, list[str]]:
        return {
            _FIELD_PREFIX + name if name in _OWN_ARGUMENTS else name: values for name, values in self._by_filter.items()
        }

    def changed(self, **changes: object) -> dict[str, object]:
        """The arguments of a link to a changed search. It opens on page 1, unless the page is what changes."""
        arguments = self.model_dump(exclude_defaults=True, exclude={"page", "narrowings"})
        return {**arguments, **self.narrowing_arguments, **changes}

    def narrowed(self, name: str, value: str) -> Self:
        return self.model_copy(update={"narrowings": (*self.widened(name, value).narrowings, (name, value))})

    def widened(self, name: str, value: str) -> Self:
        return self.model_copy(update={"narrowings": tuple(each for each in self.narrowings if each != (name, value))})

    def sites(self, viewer: Viewer) -> list[str]:
        if self.site:
            viewer.check(self.site)
        return [self.site] if self.site else list(viewer.sites)

    def filters(self, viewer: Viewer) -> dict[str, object]:
        """As `find` takes them, limited to the sites that the viewer may see."""
        place = {"near": self._place()} if self.has_place else {}
        return {name: {"all": values} for name, values in self._by_filter.items()} | {
            "site": self.sites(viewer),
            **place,
        }

    @property
    def _by_filter(self) -> dict[str, list[str]]:
        values: dict[str, list[str]] = {}
        for name, value in self.narrowings:
            values.setdefault(name, []).append(value)
        return values

    def _place(self) -> dict[str, float | None]:
        """`find` checks it too, but its messages name its own arguments."""
        if self.near_lat is None or self.near_lon is None:
            raise UsageError("A place needs both a Latitude and a Longitude.")
        if not (abs(self.near_lat) <= 90 and abs(self.near_lon) <= 180):
            raise UsageError("A Latitude is from -90 to 90, and a Longitude from -180 to 180.")
        if not (self.radius_km or 0) >= 0:
            raise UsageError("The Radius is 0 km or more.")
        return {"lat": self.near_lat, "lon": self.near_lon, "radius_km": self.radius_km}


_OWN_ARGUMENTS = {*SearchForm.model_fields, "url", "of_site"}  # The last two name the page to explain.


def _asked_search(request: Request, viewer: CurrentViewer) -> SearchForm:
    # A form sends its empty fields too.
    given = list(dict.fromkeys((name, value) for name, value in request.query_params.multi_items() if value.strip()))
    others = [(name.removeprefix(_FIELD_PREFIX), value) for name, value in given if name not in _OWN_ARGUMENTS]
    names = {name for name, _ in others}.difference(_BUILT_IN_FILTERS)
    filters = {*_BUILT_IN_FILTERS, *(known_fields(viewer.engine, names, viewer.sites) if names else ())}
    try:
        return SearchForm.model_validate({**dict(given), "narrowings": [each for each in others if each[0] in filters]})
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


AskedSearch = Annotated[SearchForm, Depends(_asked_search)]
