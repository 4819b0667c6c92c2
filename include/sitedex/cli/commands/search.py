"""sitedex search"""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

import typer

from sitedex.errors import UsageError

_filter = partial(typer.Option, rich_help_panel="Filters")


def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="QUERY", help='Words, "a phrase", -excluded.')] = None,
    output: Annotated[
        Literal["table", "json", "csv", "kml", "geojson"], typer.Option("--format", help="How to print the results.")
    ] = "table",
    match: Annotated[Literal["any", "all"], typer.Option(help="How many of the words a result must have.")] = "any",
    sort: Annotated[
        Literal["relevance", "newest", "oldest", "nearest"] | None,
        typer.Option(help="The order of the results. Default: nearest with --near-lat, else relevance."),
    ] = None,
    correct: Annotated[bool, typer.Option(help="Correct unknown words, and loosen phrases that nothing has.")] = True,
    max_results: Annotated[int, typer.Option(min=1, metavar="N", help="Show at most N results.")] = 10,
    skip: Annotated[int, typer.Option(min=0, metavar="N", help="Leave out the first N results, for paging.")] = 0,
    site: Annotated[str | None, _filter(metavar="NAME", help="Search only this site.")] = None,
    file_type: Annotated[str | None, _filter(help="Such as pdf.")] = None,
    content_type: Annotated[str | None, _filter(help="Such as text/html.")] = None,
    language: Annotated[str | None, _filter(help="Such as en.")] = None,
    tag: Annotated[str | None, _filter(help="A tag or a keyword.")] = None,
    near_lat: Annotated[
        float | None, _filter(help="The latitude to search near, in degrees. Needs --near-lon.")
    ] = None,
    near_lon: Annotated[
        float | None, _filter(help="The longitude to search near, in degrees. Needs --near-lat.")
    ] = None,
    radius_km: Annotated[float | None, _filter(help="Only results within this distance of that position.")] = None,
    others: Annotated[
        list[str] | None,
        _filter("--filter", metavar="NAME=VALUE", help="A custom field, url_prefix, published_from or published_to."),
    ] = None,
) -> None:
    """Search the index. KML and GeoJSON hold the results that have a position."""
    from sitedex.cli.connections import local_login_for
    from sitedex.cli.database import database
    from sitedex.cli.views.hits import FORMATS
    from sitedex.search.client import Client, Filters, filters_of_find

    query = " ".join(words or ())
    named = Filters(site=site, file_type=file_type, content_type=content_type, language=language, tag=tag)
    named |= Filters(near_lat=near_lat, near_lon=near_lon, radius_km=radius_km)
    filters = filters_of_find(named) | _values_by_name(others or ())
    if not (query or filters or sort):
        raise UsageError("give the words to search for, or a filter such as --site")
    client = Client(database(), local_login_for)
    sort = sort or ("nearest" if "near" in filters else "relevance")
    hits = client.find(
        query, filters=filters, match=match, sort=sort, max_results=max_results, skip=skip, correct=correct
    )
    FORMATS[output](hits)


def _values_by_name(pairs: Iterable[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"--filter takes NAME=VALUE, not {pair!r}")
        values.setdefault(name.strip(), []).append(value)
    return values
