"""sitedex explain"""

from typing import Annotated

import typer


def explain(url: Annotated[str, typer.Argument(metavar="URL")]) -> None:
    """Tell how a URL was found, what happened to it, and why."""
    from sitedex.cli.database import database
    from sitedex.cli.story import tell_stories
    from sitedex.request import known_form_of

    url = known_form_of(url)
    tell_stories(database(), url)
