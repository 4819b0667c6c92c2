"""sitedex links"""

from enum import StrEnum, auto
from typing import Annotated, Literal

import typer


class Fault(StrEnum):
    BROKEN = auto()
    BLOCKED = auto()
    UNREACHABLE = auto()
    MALFORMED = auto()


def links(
    site: Annotated[str, typer.Argument(metavar="SITE")],
    output: Annotated[Literal["table", "html", "csv", "json"], typer.Option("--format")] = "table",
    fail_on: Annotated[list[Fault] | None, typer.Option(help="Exit with status 1 if the site has such links.")] = None,
) -> None:
    """Report a crawled site's broken links, redirects, files and largest pages."""
    from sitedex.cli.database import database
    from sitedex.cli.failures import FAILED
    from sitedex.cli.link_report import FORMATS
    from sitedex.status.links import link_report

    report = link_report(database(), site)
    FORMATS[output](report)
    found = {
        Fault.BROKEN if each.kind.name == "missing_asset" else each.kind.name
        for each in report.sections
        if each.findings
    }
    if found.intersection(fail_on or ()):
        raise typer.Exit(FAILED)
