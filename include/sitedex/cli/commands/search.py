"""sitedex search"""

from typing import Annotated, Literal

import typer


def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help='Words, "a phrase", -excluded.')],
    site: Annotated[str | None, typer.Option(metavar="NAME", help="Search this site only.")] = None,
    output: Annotated[Literal["table", "json", "csv"], typer.Option("--format")] = "table",
    match: Annotated[Literal["any", "all"], typer.Option(help="How many of the words a result must have.")] = "any",
    max_results: Annotated[int, typer.Option(min=1)] = 10,
    skip: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Search the index."""
    from sitedex.cli.database import database
    from sitedex.cli.hits import FORMATS
    from sitedex.search.client import Client

    hits = Client(database()).search(" ".join(query), site=site, match=match, max_results=max_results, skip=skip)
    FORMATS[output](hits)
