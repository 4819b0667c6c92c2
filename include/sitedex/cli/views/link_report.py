"""Writes the link report in each of its formats."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from rich.text import Text

from sitedex.cli.console import counted, plain, results, show_json
from sitedex.cli.views.spreadsheet import write_csv
from sitedex.status.links import Finding, LinkReport, ReportSection
from sitedex.status.rendering import link_report_page

_INFORMATION_URLS = 10  # The most URLs shown in a section that lists no faults.


class ReportFormat(NamedTuple):
    show: Callable[[LinkReport], None]
    max_urls: int | None = None
    max_referrers: int | None = None


def show_table(report: LinkReport) -> None:
    date = f"{report.crawled_at.astimezone():%Y-%m-%d %H:%M}"
    results.print(f"{report.site}: {counted(report.pages, 'page')}, crawled {date}")
    if report.gap:
        results.print(report.gap, style="yellow")
    elif not report.faults:
        results.print("Every link that was checked works.", style="green")
    for section in report.faults:
        _show_section(section, "bold red", section.by_url)
    _show_unchecked(report)
    for section in report.information:
        _show_section(section, "bold", section.by_url[:_INFORMATION_URLS])


def show_html(report: LinkReport) -> None:
    sys.stdout.buffer.writelines(piece.encode() for piece in link_report_page(report))


def show_csv(report: LinkReport) -> None:
    write_csv(sys.stdout, Finding.__struct_fields__, map(msgspec.structs.astuple, report.findings))


def _show_section(section: ReportSection, style: str, shown: list[list[Finding]]) -> None:
    results.print(f"\n{section.kind.title} ({section.total:,})", style=style)
    for links in shown:
        first = links[0]
        address = (plain(first.url) or '""') + (f" → {plain(first.final_url)}" if first.final_url else "")
        since = f" Since {first.since.astimezone():%Y-%m-%d}." if first.since else ""
        results.print(Text.assemble(f"  {address}", (f"  {plain(first.explanation)}{since}".rstrip(), "dim")))
        if first.referrers:
            _show_referrers(links, first.referrers)
    if left_out := section.total - len(shown):
        results.print(f"  and {left_out:,} more, which --format csv lists", style="dim")


def _show_referrers(links: list[Finding], total: int) -> None:
    for link in links:
        results.print(f"      on {link.found_on}" + (f'  "{plain(link.anchor_text)}"' if link.anchor_text else ""))
    if left_out := total - len(links):
        results.print(f"      and on {counted(left_out, 'more page')}, {total:,} in all", style="dim")


def _show_unchecked(report: LinkReport) -> None:
    if report.unchecked or report.skips_assets:
        results.print("\nNot checked", style="bold yellow")
    for section in report.unchecked:
        example = ("" if section.total == 1 else "such as ") + plain(section.findings[0].url)[:200]
        results.print(f"  {counted(section.total, section.kind.unit)}: {section.kind.meaning}")
        results.print(f"      {example}", style="dim")
    if report.unlisted:
        results.print(f"  {counted(report.unlisted, 'more link')}: These were left out too, and only counted.")
    if report.skips_assets:
        results.print("  Images, scripts and media: the setting check_assets is off.")


FORMATS = {
    "table": ReportFormat(show_table, max_urls=200, max_referrers=5),
    "html": ReportFormat(show_html, max_urls=1000, max_referrers=50),
    "csv": ReportFormat(show_csv),
    "json": ReportFormat(lambda report: show_json(report.findings)),
}
