"""sitedex reindex"""

from typing import Annotated

import typer

from sitedex.cli.options import AllowDeletions, Config, Direct, Quiet, Verbose
from sitedex.errors import UsageError


def reindex(
    config: Config = None,
    sites: Annotated[
        list[str] | None,
        typer.Option("--site", metavar="NAME", help="Repeat it for more. Default: every site of the file."),
    ] = None,
    direct: Direct = False,
    allow_deletions: AllowDeletions = False,
    verbose: Verbose = 0,
    quiet: Quiet = False,
) -> None:
    """Apply changed settings to stored documents, without any request to the site."""
    from sitedex.cli.runner import Runner
    from sitedex.job import Job, JobKind

    with Runner(config, direct, verbose, quiet) as runner:
        names = sites or runner.every_site()
        if not names:
            raise UsageError("there is nothing to reindex: give --site NAME, or a sites file with --config")
        runner.finish_all(
            [Job(site=name, kind=JobKind.REINDEX, allow_deletions=allow_deletions) for name in dict.fromkeys(names)]
        )
