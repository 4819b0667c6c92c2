"""sitedex preview"""

from typing import Annotated, Literal

import typer

from sitedex.cli.options import Config


def preview(
    url: Annotated[str, typer.Argument(metavar="URL", help="A web address, or a file.")],
    config: Config = None,
    site_name: Annotated[
        str | None, typer.Option("--site", metavar="NAME", help="Default: the site whose scope holds the URL.")
    ] = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print the page.")] = "text",
) -> None:
    """Show what one page would give with these settings. Nothing is stored."""
    from sitedex.cli.connections import local_login_for
    from sitedex.cli.console import show_json
    from sitedex.cli.views.extraction import checked_url, show_text
    from sitedex.inputs.sites_file import locate_sites_file, read_sites_file
    from sitedex.orchestration.preflight import check_requirements
    from sitedex.preview import preview_url, site_for

    sites_file = read_sites_file(config or locate_sites_file())
    named = sites_file.site(site_name) if site_name else None
    url = checked_url(url, [named] if named else sites_file.sites.values())
    site = named or site_for(url, sites_file)
    check_requirements(site)
    result = preview_url(url, site, local_login_for)
    if output_format == "json":
        show_json(result)
    else:
        show_text(result, site, is_configured=site is sites_file.sites.get(site.name))
