"""sitedex remove"""

from typing import Annotated

import typer

from sitedex.errors import UsageError


def remove(
    urls: Annotated[list[str] | None, typer.Argument(metavar="URL", help="They stay out until allowed again.")] = None,
    site: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Without URLs, delete this whole site; with them, touch no other."),
    ] = None,
    allow: Annotated[bool, typer.Option("--allow", help="Let later crawls index these URLs again.")] = False,
) -> None:
    """Take URLs, or a whole site, out of the index at once."""
    from sitedex.admin import takedown
    from sitedex.cli.console import counted, results
    from sitedex.cli.database import database
    from sitedex.cli.views.takedowns import show_allowed, show_removed
    from sitedex.job import known_form_of

    wanted = list(map(known_form_of, urls or ()))
    if not wanted and (allow or not site):
        raise UsageError("give the URLs to allow again" if allow else "give the URLs to remove, or --site NAME")
    if allow:
        show_allowed(database(), wanted, takedown.allow_urls(database(), wanted, site))
    elif wanted:
        show_removed(wanted, takedown.remove_urls(database(), wanted, site))
    elif site:
        documents = takedown.remove_site(database(), site)
        results.print(
            f"Removed site {site} and its {counted(documents, 'document')}. Crawling it again brings it back."
        )
