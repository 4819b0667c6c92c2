"""How a crawl's result is shown."""

from datetime import UTC, datetime

from rich.text import Text
from sqlalchemy import Engine

from sitedex.cli.console import complain, counted, plain, results, status_text
from sitedex.status.summary import Summary, reason_counts


def show_summary(engine: Engine, summary: Summary, *, quiet: bool) -> None:
    if not quiet:
        results.print(
            Text.assemble(
                (summary.site, "bold"),
                f": {summary.kind} ",
                status_text(summary.status),
                f" in {duration(summary)}, {counted(summary.documents, 'document')} searchable",
            )
        )
        counts = [f"{count:,} {name}" for name, count in summary.counts.items() if count and name != "documents"]
        results.print("  " + (", ".join(counts) or "nothing had to be done"))
        _show_reasons(engine, summary)
        if summary.message and not summary.has_failed:
            results.print(f"  Note: {summary.message}.")
    if summary.has_failed:
        complain(f"{summary.site}: {summary.message}")


def duration(summary: Summary) -> str:
    seconds = ((summary.finished_at or datetime.now(UTC)) - summary.started_at).total_seconds()
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def _show_reasons(engine: Engine, summary: Summary) -> None:
    rows = reason_counts(engine, summary.crawl_id)
    width = max((len(row.reason) for row in rows), default=0)
    for row in rows:
        example = ("" if row.urls == 1 else "such as ") + plain(row.example)[:200]
        style = status_text(row.status).style
        results.print(Text.assemble(f"  {row.urls:>7,} ", (f"{row.reason:{width}}", style), (f"  {example}", "dim")))
