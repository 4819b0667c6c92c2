"""sitedex explain"""

from typing import Annotated

import typer


def explain(url: Annotated[str, typer.Argument(metavar="URL", help="The address of a page or a file.")]) -> None:
    """Tell how a URL was found, what happened to it, and why."""
    from sitedex.cli.database import database
    from sitedex.cli.views.lineage import explain_url
    from sitedex.job import known_form_of

    url = known_form_of(url)
    explain_url(database(), url)
