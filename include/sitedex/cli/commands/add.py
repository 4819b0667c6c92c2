"""sitedex add"""

from pathlib import Path
from typing import Annotated

import typer

from sitedex.cli.options import AllowDeletions, Config, Direct, Quiet, Verbose
from sitedex.errors import UsageError


def add(
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="URL", help="The addresses of pages or files to index.")
    ] = None,
    tags: Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Searchable, and a filter.")] = None,
    url_list: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A list of URLs, or a CSV file with url and tags columns."),
    ] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="Default: articles.")] = None,
    recheck: Annotated[bool, typer.Option("--recheck", help="Also refresh the URLs that were added before.")] = False,
    config: Config = None,
    direct: Direct = False,
    allow_deletions: AllowDeletions = False,
    verbose: Verbose = 0,
    quiet: Quiet = False,
) -> None:
    """Index just these URLs, without following their links."""
    from sitedex.cli.runner import Runner
    from sitedex.cli.url_list import read_url_list
    from sitedex.cli.views.outcomes import show_add_results
    from sitedex.job import ARTICLES_SITE, Addition, add_job, checked_urls
    from sitedex.validators import page_url

    additions = [*map(Addition, checked_urls(urls or (), page_url)), *(read_url_list(url_list) if url_list else ())]
    if not (additions or recheck):
        raise UsageError("give the URLs to add, or a file of them with --from")
    with Runner(config, direct, verbose, quiet) as runner:
        renders = runner.sites_file.site_or_default(site or ARTICLES_SITE).renders
        job = add_job(
            site, additions, tags or (), rechecks=recheck, allow_deletions=allow_deletions, keeps_routes=renders
        )
        runner.finish_all([job], show_add_results)
