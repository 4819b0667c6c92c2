"""sitedex preview"""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sitedex.cli.options import Config
from sitedex.errors import UsageError

if TYPE_CHECKING:
    from sitedex.config import Site

SAMPLE_SIZE = 50


def preview(
    url: Annotated[
        str | None,
        typer.Argument(metavar="URL", help="A web address, a file or an object. Without one, a sample of --site."),
    ] = None,
    config: Config = None,
    site_name: Annotated[
        str | None, typer.Option("--site", metavar="NAME", help="Default: the site whose scope holds the URL.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, metavar="N", help=f"How many of the site's documents. Default: {SAMPLE_SIZE}."),
    ] = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print it.")] = "text",
) -> None:
    """Show what these settings would make of one page, or change in a site. Nothing is stored."""
    from sitedex.cli.connections import local_filesystem_for, local_login_for
    from sitedex.cli.console import show_json
    from sitedex.cli.views.extraction import checked_url, show_text
    from sitedex.inputs.sites_file import locate_sites_file, read_sites_file
    from sitedex.orchestration.preflight import check_requirements
    from sitedex.preview import preview_url, site_for

    sites_file = read_sites_file(config or locate_sites_file())
    named = sites_file.site(site_name) if site_name else None
    if url is None:
        if named is None:
            raise UsageError("give a URL, or --site NAME for a sample of that site's documents")
        check_requirements(named)
        _preview_site(named, sample or SAMPLE_SIZE, output_format)
        return
    if sample:
        raise UsageError("--sample is for a whole site, so leave out the URL")
    url = checked_url(url, [named] if named else sites_file.sites.values())
    site = named or site_for(url, sites_file)
    check_requirements(site)
    result = preview_url(url, site, local_login_for, local_filesystem_for)
    if output_format == "json":
        show_json(result)
    else:
        show_text(result, site, is_configured=site is sites_file.sites.get(site.name))


def _preview_site(site: "Site", sample_size: int, output_format: str) -> None:
    from sitedex.cli.connections import local_filesystem_for, local_login_for
    from sitedex.cli.console import messages, show_json
    from sitedex.cli.database import database
    from sitedex.cli.views.site_preview import show_site_preview
    from sitedex.site_preview import preview_site

    with messages.status(f"{site.name}: reading a sample"):
        result = preview_site(database(), site, local_login_for, sample_size, local_filesystem_for)
    if output_format == "json":
        show_json(result.changes)
    else:
        show_site_preview(site.name, result)
