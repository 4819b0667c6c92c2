"""The link report: what a site's owner should mend, what was not checked, and what is good to know."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from msgspec import Struct
from sqlalchemy import Engine, RowMapping

from sitedex.document import READ_IN_PART
from sitedex.errors import UsageError
from sitedex.job import JobKind
from sitedex.reasons import PAST_LINKS, Reason
from sitedex.status.link_kinds import KINDS, Concern, FindingKind
from sitedex.status.link_sentences import sentence_for
from sitedex.store.queries import Queries

SQL = Queries(__file__)
LARGEST_PAGES = 20
# With the first reasons, the links of a page or a file are stored. With the others, those of a web page may be.
_AFTER_READING = [Reason.LEFT_OUT, Reason.TRANSFORM_FAILED, Reason.TEXT_LOSS, Reason.NOT_STORABLE]
_AFTER_SCANNING = [Reason.NOINDEX, Reason.NO_TEXT, Reason.DAMAGED, Reason.INTERNAL_ERROR]
_AFTER_SCANNING += [Reason.PARSER_TIMEOUT, Reason.PARSER_MEMORY, Reason.PARSER_CRASH]
_LISTS = (
    SQL.faults_and_redirects,
    SQL.hrefs_and_fragments,
    SQL.unchecked_and_external,
    SQL.pages_with_unread_links,
    SQL.unreadable_pages,
    SQL.orphans,
    SQL.files,
    SQL.largest,
    SQL.viewstate,
)


class Finding(Struct):
    """One URL, with one page that links to it. Its fields are the columns of the CSV and the JSON."""

    section: str
    url: str
    found_on: str | None = None
    anchor_text: str | None = None
    http_status: int | None = None
    detail: str | None = None
    since: datetime | None = None
    size_bytes: int | None = None
    final_url: str | None = None  # Where its redirects end.
    referrers: int | None = None  # How many pages link to it, in the sections that list them all.
    explanation: str | None = None


@dataclass(frozen=True)
class ReportSection:
    kind: FindingKind
    findings: list[Finding]
    total: int  # Of URLs, including those that a limit left out.

    @property
    def by_url(self) -> list[list[Finding]]:
        return [list(findings) for _, findings in groupby(self.findings, lambda finding: finding.url)]


@dataclass(frozen=True)
class LinkReport:
    site: str
    crawled_at: datetime
    crawl_status: str | None  # None if the site was never crawled as a whole, but only added to.
    checks_assets: bool
    pages: int
    unlisted: int  # Rejected URLs that the crawl only counted.
    sections: list[ReportSection]

    @property
    def findings(self) -> list[Finding]:
        return [finding for section in self.sections for finding in section.findings]

    @property
    def faults(self) -> list[ReportSection]:
        return self._with_findings(Concern.FAULT)

    @property
    def unchecked(self) -> list[ReportSection]:
        return self._with_findings(Concern.UNCHECKED)

    @property
    def information(self) -> list[ReportSection]:
        return self._with_findings(Concern.INFORMATION)

    @property
    def skips_assets(self) -> bool:
        return bool(self.crawl_status) and not self.checks_assets

    @property
    def is_cut(self) -> bool:
        """Whether the limits left out any URL or referrer."""
        return any(
            len(by_url := section.by_url) < section.total
            or any(len(links) < (links[0].referrers or 0) for links in by_url)
            for section in self.sections
        )

    @property
    def gap(self) -> str | None:
        """Why the report may lack broken links that the crawl should have found."""
        if self.crawl_status is None:
            return "No link was checked: these pages were added one by one, or found for a topic."
        if self.crawl_status != "succeeded":
            ending = "has not finished" if self.crawl_status == "running" else "failed"
            return f"The check {ending}, so there may be more problems than this report shows."
        if any(section.kind.leaves_a_gap for section in self.unchecked):
            return "The check did not cover the whole site, so there may be more problems than this report shows."
        return None

    def _with_findings(self, concern: Concern) -> list[ReportSection]:
        return [section for section in self.sections if section.kind.concern is concern and section.total]


def link_report(engine: Engine, site: str, max_urls: int | None = None, max_referrers: int | None = None) -> LinkReport:
    """The limits cut the URLs of each section and the referrers of each URL, but never the counts."""
    rows: dict[str, list[RowMapping]] = defaultdict(list)
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        crawl = SQL.site(connection, site=site).one_or_none()
        if crawl is None:
            raise UsageError(f"site {site!r} has not been crawled; `sitedex status` lists the sites")
        is_crawled = crawl.kind == JobKind.CRAWL
        pages = SQL.pages(connection, site_id=crawl.id).scalar_one()
        for query in _LISTS:
            found = query(
                connection,
                site_id=crawl.id,
                is_crawled=is_crawled,
                max_urls=max_urls,
                max_referrers=max_referrers,
                largest=LARGEST_PAGES,
                read_in_part=READ_IN_PART,
                past_links=PAST_LINKS,
                after_reading=[reason.value for reason in _AFTER_READING],
                after_scanning=[reason.value for reason in _AFTER_SCANNING],
            )
            for row in found.mappings():
                rows[row["kind"]].append(row)
    sections = [_section(kind, rows[kind.name]) for kind in KINDS]
    status = crawl.status if is_crawled else None
    return LinkReport(site, crawl.started_at, status, crawl.checks_assets, pages, crawl.unstored, sections)


def _section(kind: FindingKind, rows: list[RowMapping]) -> ReportSection:
    findings = [
        Finding(
            kind.section,
            explanation=sentence_for(row),
            **{name: row[name] for name in Finding.__struct_fields__ if name in row},
        )
        for row in rows
    ]
    return ReportSection(kind, findings, rows[0]["total"] if rows else 0)
