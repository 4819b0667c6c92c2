"""How a crawl's result is shown."""

from datetime import UTC, datetime

from rich.text import Text
from sqlalchemy import Engine

from sitedex.cli.console import complain, counted, plain, results, status_text
from sitedex.cli.views.checks import show_check, tally
from sitedex.orchestration.starting import failure_with_advice
from sitedex.status.checks import check_results
from sitedex.status.outcomes import reason_counts
from sitedex.status.summary import Summary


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
        results.print(f"  {_counts(summary)}")
        _show_reasons(engine, summary)
        if checks := check_results(engine, summary.crawl_id):
            results.print(f"  {tally(checks)}")
            for miss in (check for check in checks if not check.passed):
                show_check(miss)
        if summary.added_nothing:
            results.print("  No URL was added.")
        if summary.message and not summary.has_failed:
            results.print(f"  Note: {summary.message}.")
    if summary.has_failed:
        complain(f"{summary.site}: {failure_with_advice(engine, summary)}")


def duration(summary: Summary) -> str:
    seconds = ((summary.finished_at or datetime.now(UTC)) - summary.started_at).total_seconds()
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def _counts(summary: Summary) -> str:
    outcomes = ", ".join(f"{count:,} {name}" for name, count in summary.url_outcomes.items() if count)
    changes = {"removed": summary.removed, "held": summary.held}
    parts = [f"{counted(summary.urls, 'URL')}: {outcomes}"] if outcomes else []
    parts += [f"{counted(count, 'document')} {name}" for name, count in changes.items() if count]
    return "; ".join(parts) or "nothing had to be done"


def _show_reasons(engine: Engine, summary: Summary) -> None:
    rows = reason_counts(engine, summary.crawl_id)
    width = max((len(row.reason) for row in rows), default=0)
    for row in rows:
        example = ("" if row.urls == 1 else "such as ") + plain(row.example)[:200]
        example += "" if row.is_counted else " (not in the counts above)"
        style = status_text(row.reason.status).style
        results.print(Text.assemble(f"  {row.urls:>7,} ", (f"{row.reason:{width}}", style), (f"  {example}", "dim")))
