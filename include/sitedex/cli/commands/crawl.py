"""sitedex crawl"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sitedex.cli.options import AllowDeletions, Config, Direct, Quiet, Verbose
from sitedex.errors import UsageError

if TYPE_CHECKING:
    from sitedex.inputs.sites_file import SitesFile
    from sitedex.job import Job


def crawl(
    targets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="URL|FOLDER",
            help="Where to start, for a site that is not in the sites file. A folder may be s3://bucket/docs/.",
        ),
    ] = None,
    config: Config = None,
    sites: Annotated[
        list[str] | None,
        typer.Option(
            "--site", metavar="NAME", help="Crawl only this site of the file; with URLs, the name to give them."
        ),
    ] = None,
    direct: Direct = False,
    allow_deletions: AllowDeletions = False,
    verbose: Verbose = 0,
    quiet: Quiet = False,
) -> None:
    """Crawl sites to their end. An interrupted crawl goes on where it stopped."""
    from sitedex.cli.runner import Runner

    with Runner(config, direct, verbose, quiet) as runner:
        names = sites or ([] if targets else runner.every_site())
        jobs = _jobs(runner.sites_file, targets or [], names, allow_deletions)
        is_unlisted = targets and jobs[0].site not in runner.sites_file.sites
        runner.finish_all(jobs, last_line=_pointer_to_init(jobs[0], config) if is_unlisted else None)


def _pointer_to_init(job: "Job", config: Path | None) -> str:
    command = ["sitedex", "init", *job.start_urls, "--site", job.site, *(["--config", str(config)] if config else [])]
    return f"To give this site settings or a schedule: {shlex.join(command)}"


def _jobs(sites_file: "SitesFile", targets: list[str], names: list[str], allow_deletions: bool) -> list["Job"]:
    from sitedex.cli.targets import start_urls_of
    from sitedex.job import Job, site_name_for

    if targets:
        if len(names) > 1:
            raise UsageError("the URLs make one site, so --site may be given once")
        start_urls = start_urls_of(targets)
        name = names[0] if names else site_name_for(start_urls)
        return [Job(site=name, start_urls=start_urls, allow_deletions=allow_deletions)]
    if not sites_file.sites:
        raise UsageError("there is nothing to crawl: give a URL, or a sites file with --config")
    chosen = [sites_file.site(name).name for name in dict.fromkeys(names)]
    return [Job(site=name, allow_deletions=allow_deletions) for name in chosen]
