"""How the link report is written out."""

import sys
from collections.abc import Callable

import msgspec
from rich.text import Text

from sitedex.cli.console import counted, plain, results
from sitedex.cli.spreadsheet import write_csv
from sitedex.status.links import Finding, LinkReport, Section
from sitedex.status.rendering import link_report_page

_URLS_SHOWN = 10  # Of a section that lists no faults.


def show_table(report: LinkReport) -> None:
    results.print(
        f"{report.site}: {counted(report.pages, 'page')}, crawled {report.crawled_at.astimezone():%Y-%m-%d %H:%M}"
    )
    if not report.is_complete:
        results.print("That crawl is unfinished or failed, so this report may be incomplete.", style="yellow")
    if not any(section.findings for section in report.sections if section.kind.is_a_fault):
        results.print("No link is broken.", style="green")
    for section in report.sections:
        if section.findings:
            _show_section(section)


def show_html(report: LinkReport) -> None:
    sys.stdout.buffer.writelines(piece.encode() for piece in link_report_page(report))


def show_csv(report: LinkReport) -> None:
    write_csv(sys.stdout, Finding.__struct_fields__, map(msgspec.structs.astuple, report.findings))


def show_json(report: LinkReport) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(report.findings)) + b"\n")


def _show_section(section: Section) -> None:
    kind, groups = section.kind, section.by_url
    results.print(f"\n{kind.title} ({len(groups):,})", style="bold red" if kind.is_a_fault else "bold")
    for first, *others in groups if kind.is_a_fault else groups[:_URLS_SHOWN]:
        since = f", since {first.since.astimezone():%Y-%m-%d}" if first.since else ""
        results.print(Text.assemble("  ", plain(first.url) or '""', (f"  {plain(first.facts)}{since}".rstrip(), "dim")))
        for link in [first, *others] if kind.is_a_fault else []:
            results.print(f"      on {link.found_on}" + (f'  "{plain(link.anchor_text)}"' if link.anchor_text else ""))
    if not kind.is_a_fault and len(groups) > _URLS_SHOWN:
        results.print(f"  and {len(groups) - _URLS_SHOWN:,} more, which the other formats list", style="dim")


FORMATS: dict[str, Callable[[LinkReport], None]] = {
    "table": show_table,
    "html": show_html,
    "csv": show_csv,
    "json": show_json,
}
