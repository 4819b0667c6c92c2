"""sitedex check"""

from pathlib import Path
from typing import Annotated

import typer

from sitedex.cli.options import Config
from sitedex.errors import UsageError


def check(
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--site", metavar="NAME", help="Repeat it for more. Default: every site of the file that has checks."
        ),
    ] = None,
    config: Config = None,
) -> None:
    """Run the sites' saved queries now. Exit with 1 if one misses."""
    from sitedex.cli.connections import local_login_for
    from sitedex.cli.console import set_verbosity
    from sitedex.cli.database import database
    from sitedex.cli.failures import FAILED, exit_status_after
    from sitedex.cli.views.checks import show_checks
    from sitedex.inputs.sites_file import locate_sites_file, read_sites_file
    from sitedex.report.checks import run_checks
    from sitedex.status.sites import first_dags

    set_verbosity(0, quiet=False)
    sites_file = read_sites_file(config or locate_sites_file(Path(), Path("include")))
    sites = [sites_file.site(name) for name in dict.fromkeys(names or sites_file.sites)]
    statuses = [0] if names else [0, *(exit_status_after(UsageError(mistake)) for mistake in sites_file.mistakes)]
    if not any(site.checks for site in sites):
        raise UsageError("there is nothing to check: give a site `checks` in the sites file")
    engine = database()
    crawled = first_dags(engine)
    for site in (site for site in sites if site.checks or names):
        if site.name not in crawled:
            statuses.append(exit_status_after(UsageError(f"site {site.name!r} has not been crawled")))
            continue
        results = run_checks(engine, site, local_login_for)
        show_checks(site.name, results)
        statuses += [FAILED for result in results if not result.passed]
    raise typer.Exit(max(statuses))
