"""sitedex init"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from sitedex.cli.options import Config
from sitedex.errors import UsageError


def init(
    targets: Annotated[list[str], typer.Argument(metavar="URL|FOLDER", help="Where the site's crawls start.")],
    site_name: Annotated[
        str | None, typer.Option("--site", metavar="NAME", help="Default: the name that `crawl` gives these URLs.")
    ] = None,
    config: Config = None,
) -> None:
    """Add a site to the sites file, which is made if there is none."""
    from sitedex.cli.site_entry import add_site
    from sitedex.cli.targets import start_urls_of
    from sitedex.inputs.sites_file import SitesFile, locate_sites_file, parse_sites_file
    from sitedex.job import site_name_for

    start_urls = start_urls_of(targets)
    name = site_name or site_name_for(start_urls)
    path = config or locate_sites_file() or Path("sites.yaml")
    sites_file = parse_sites_file(path) if path.exists() else SitesFile()
    if name in sites_file.sites or name in sites_file.broken_sites:
        raise UsageError(f"{path} already has a site {name!r}; choose another name with --site")
    sites_file.site_or_default(name, start_urls)  # Refuses a name that no site may have.
    add_site(path, name, start_urls)
    command = ["sitedex", "crawl", "--site", name, *(["--config", str(config)] if config else [])]
    print(f"Added the site {name} to {path}. To crawl it: {shlex.join(command)}")
