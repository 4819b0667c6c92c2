"""sitedex status"""

from typing import Annotated, Literal

import typer

from sitedex.cli.options import Config
from sitedex.errors import UsageError


def status(
    sites: Annotated[
        list[str] | None, typer.Option("--site", metavar="NAME", help="Repeat it for more. Default: every site.")
    ] = None,
    output_format: Annotated[
        Literal["table", "json"], typer.Option("--format", help="How to print the sites.")
    ] = "table",
    max_age: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="Exit with 1 if a site's last crawl failed, or is older."),
    ] = None,
    config: Config = None,
) -> None:
    """Show each site and its last crawl."""
    from sitedex.cli.console import complain
    from sitedex.cli.database import database
    from sitedex.cli.failures import FAILED
    from sitedex.cli.left_behind import advice_on_sites_left_behind
    from sitedex.cli.views.health import alarm, show_rows_as_json, show_table
    from sitedex.inputs.sites_file import locate_sites_file, parse_sites_file
    from sitedex.status.sites import health_of_sites

    parse_sites_file(config)  # Refuses a broken file only if --config names it.
    engine = database()
    found = health_of_sites(engine, sites)
    for name in sorted(set(sites or ()) - {health.site for health in found}):
        raise UsageError(f"site {name!r} has not been crawled")
    left_behind = advice_on_sites_left_behind(engine, config or locate_sites_file())
    (show_rows_as_json if output_format == "json" else show_table)(engine, found, left_behind)
    if max_age is not None and (alarms := list(filter(None, (alarm(health, max_age) for health in found)))):
        for text in alarms:
            complain(text)
        raise typer.Exit(FAILED)
