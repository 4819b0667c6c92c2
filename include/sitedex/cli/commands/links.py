"""sitedex links"""

from enum import StrEnum, auto
from typing import Annotated, Literal

import typer


class Fault(StrEnum):
    BROKEN = auto()
    BLOCKED = auto()
    UNREACHABLE = auto()
    MALFORMED = auto()
    MISSING_FRAGMENT = auto()
    UNCHECKED = auto()


def links(
    site: Annotated[str, typer.Argument(metavar="SITE", help="The name of the site to report on.")],
    output: Annotated[
        Literal["table", "html", "csv", "json"], typer.Option("--format", help="How to print the report.")
    ] = "table",
    fail_on: Annotated[
        list[Fault] | None,
        typer.Option(help="Exit with status 1 if the site has such links, or if the crawl did not cover the site."),
    ] = None,
) -> None:
    """Report a crawled site's broken links, redirects, files and largest pages."""
    from sitedex.cli.console import complain
    from sitedex.cli.database import database
    from sitedex.cli.failures import FAILED
    from sitedex.cli.views.link_report import FORMATS
    from sitedex.status.links import link_report

    show, max_urls, max_referrers = FORMATS[output]
    report = link_report(database(), site, max_urls, max_referrers)
    show(report)
    found = {Fault.BROKEN if each.section == "missing_asset" else each.section for each in report.findings}
    if found.intersection(fail_on or ()):
        raise typer.Exit(FAILED)
    if fail_on and report.gap:
        complain(report.gap)
        raise typer.Exit(FAILED)
