"""The link report: what a site's owner would want to mend, or to know."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from msgspec import Struct
from pydantic import ByteSize
from sqlalchemy import Engine

from sitedex.errors import UsageError
from sitedex.store.queries import Queries, Query

SQL = Queries(__file__)
LARGEST_PAGES = 20


class Finding(Struct):
    """One URL, or one page's link to it."""

    section: str
    url: str
    found_on: str | None = None
    anchor_text: str | None = None
    http_status: int | None = None
    detail: str | None = None
    since: datetime | None = None
    size_bytes: int | None = None

    @property
    def facts(self) -> str:
        status = f"HTTP {self.http_status}" if self.http_status else None
        size = (
            None if self.size_bytes is None else ByteSize(self.size_bytes).human_readable(decimal=True, separator=" ")
        )
        return ", ".join(filter(None, [status, self.detail, size]))


@dataclass(frozen=True)
class FindingKind:
    name: str
    title: str
    meaning: str
    query: Query
    is_a_fault: bool = False


KINDS = (
    FindingKind("broken", "Broken links", "The target is gone, or its redirects never end.", SQL.failing, True),
    FindingKind(
        "missing_asset", "Missing images, scripts and stylesheets", "Pages load them in vain.", SQL.failing, True
    ),
    FindingKind("malformed", "Blank and malformed links", "The href is no web address.", SQL.malformed, True),
    FindingKind(
        "unreachable", "Unreachable", "The server failed or gave no answer, which may pass.", SQL.failing, True
    ),
    FindingKind(
        "blocked", "Blocked", "The server refused the crawler; the link may work for people.", SQL.failing, True
    ),
    FindingKind("redirect", "Redirects", "Linking to the final address saves a visitor these steps.", SQL.redirects),
    FindingKind("orphan", "Only in the sitemap", "No crawled page links to these.", SQL.orphans),
    FindingKind("external", "External URLs", "Links that leave the site.", SQL.external),
    FindingKind("file", "Files", "Everything that is not a web page.", SQL.files),
    FindingKind("large", "Largest pages", "By the size of their HTML.", SQL.largest),
    FindingKind("viewstate", "ViewState", "ASP.NET state that every visitor downloads and sends back.", SQL.viewstate),
)


@dataclass(frozen=True)
class Section:
    kind: FindingKind
    findings: list[Finding]
    is_cut: bool

    @property
    def by_url(self) -> list[list[Finding]]:
        return [list(findings) for _, findings in groupby(self.findings, lambda finding: finding.url)]


@dataclass(frozen=True)
class LinkReport:
    site: str
    crawled_at: datetime
    is_complete: bool
    pages: int
    sections: list[Section]

    @property
    def findings(self) -> list[Finding]:
        return [finding for section in self.sections for finding in section.findings]


def link_report(engine: Engine, site: str, limit: int | None = None) -> LinkReport:
    """`limit` is on the findings of each section."""
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        about = SQL.site(connection, site=site).one_or_none()
        if about is None:
            raise UsageError(f"site {site!r} has not been crawled; `sitedex status` lists the sites")
        parameters = {"site": site, "site_id": about.id, "largest": LARGEST_PAGES, "limit": limit and limit + 1}
        found = [(kind, kind.query.structs(connection, Finding, section=kind.name, **parameters)) for kind in KINDS]
    sections = [Section(kind, findings[:limit], findings != findings[:limit]) for kind, findings in found]
    return LinkReport(site, about.started_at, about.status == "succeeded", about.pages, sections)
