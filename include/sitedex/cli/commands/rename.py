"""sitedex rename"""

from typing import Annotated

import typer


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The site's present name.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="A name that no site has yet.")],
) -> None:
    """Rename a site, with its documents, history, grants and takedowns."""
    from sitedex.admin.renaming import rename_site
    from sitedex.cli.console import messages, results
    from sitedex.cli.database import database

    is_configured = rename_site(database(), old, new)
    results.print(f"Renamed site {old} to {new}.")
    step = "Change its name in the sites file too" if is_configured else f"Give --site {new} from now on"
    messages.print(f"{step}: a crawl under the old name would make a new site.")
