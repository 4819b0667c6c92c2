"""sitedex search"""

from typing import Annotated, Literal

import typer

from sitedex.errors import UsageError


def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="QUERY", help='Words, "a phrase", -excluded.')] = None,
    output: Annotated[Literal["table", "json", "csv", "kml", "geojson"], typer.Option("--format")] = "table",
    match: Annotated[Literal["any", "all"], typer.Option(help="How many of the words a result must have.")] = "any",
    max_results: Annotated[int, typer.Option(min=1)] = 10,
    skip: Annotated[int, typer.Option(min=0)] = 0,
    site: Annotated[str | None, typer.Option(metavar="NAME", rich_help_panel="Filters")] = None,
    file_type: Annotated[str | None, typer.Option(help="Such as pdf.", rich_help_panel="Filters")] = None,
    content_type: Annotated[str | None, typer.Option(help="Such as text/html.", rich_help_panel="Filters")] = None,
    language: Annotated[str | None, typer.Option(help="Such as en.", rich_help_panel="Filters")] = None,
    tag: Annotated[str | None, typer.Option(help="A tag or a keyword.", rich_help_panel="Filters")] = None,
    near_lat: Annotated[float | None, typer.Option(help="Nearest first.", rich_help_panel="Filters")] = None,
    near_lon: Annotated[float | None, typer.Option(rich_help_panel="Filters")] = None,
    radius_km: Annotated[float | None, typer.Option(rich_help_panel="Filters")] = None,
) -> None:
    """Search the index. KML and GeoJSON hold the results that have a position."""
    from sitedex.cli.console import messages, plain
    from sitedex.cli.database import database
    from sitedex.cli.hits import FORMATS
    from sitedex.search.client import Client

    if not words and near_lat is None:
        raise UsageError("give the words to search for, or a place with --near-lat and --near-lon")
    query, client = " ".join(words or ()), Client(database())
    hits = client.search(
        query,
        match=match,
        max_results=max_results,
        skip=skip,
        site=site,
        file_type=file_type,
        content_type=content_type,
        language=language,
        tag=tag,
        near_lat=near_lat,
        near_lon=near_lon,
        radius_km=radius_km,
    )
    FORMATS[output](hits)
    if output == "table" and not hits:
        messages.print("Nothing found.")
    if output == "table" and (corrected := client.suggest(query, site=site)):
        messages.print(f"Did you mean: {plain(corrected)}")
