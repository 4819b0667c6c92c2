"""The template environment of every page that sitedex renders."""

from collections.abc import Iterator
from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from sitedex.status.links import LinkReport
from sitedex.urls import WEB_SCHEMES


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


templates = Environment(
    loader=PackageLoader("sitedex.status"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {"moment": _moment, "number": "{:,}".format}
templates.tests["web_url"] = lambda url: url.startswith(WEB_SCHEMES)


def link_report_page(report: LinkReport) -> Iterator[str]:
    """One self-contained page, in pieces."""
    return templates.get_template("link_report.html").generate(report=report)
