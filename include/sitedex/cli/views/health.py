"""What `sitedex status` shows."""

from collections.abc import Mapping
from datetime import UTC, datetime

from rich.table import Table
from sqlalchemy import Engine

from sitedex.cli.console import plain, results, show_json, status_text
from sitedex.cli.views.summary import duration
from sitedex.orchestration.starting import Repeat, failure_with_advice
from sitedex.status.runs import latest_runs
from sitedex.status.sites import Health
from sitedex.status.summary import Summary


def show_table(engine: Engine, sites: list[Health], left_behind: Mapping[str, str]) -> None:
    if not sites:
        results.print("No site has been crawled yet. Try `sitedex crawl URL`.")
        return
    table = Table(box=None, pad_edge=False)
    for heading in ("Site", "Documents", "Last crawl", "Started", "Took", "Loaded", "Failed", "Queued"):
        is_text = heading in ("Site", "Last crawl", "Started")
        table.add_column(heading, justify="left" if is_text else "right", overflow="fold")
    notes = []
    for health in sites:
        if advice := left_behind.get(health.site):
            notes.append((f"{health.site}: {advice}", "yellow"))
        if (crawl := health.last_crawl) is None:
            continue
        is_idle = _is_idle(engine, health)
        table.add_row(
            health.site,
            f"{health.documents:,}",
            status_text("idle" if is_idle else crawl.result),
            f"{crawl.started_at.astimezone():%Y-%m-%d %H:%M}",
            "" if is_idle else duration(crawl),
            *(f"{count:,}" for count in (crawl.loaded, crawl.failed, health.queued)),
        )
        for failure in health.failures:
            cause = failure_with_advice(engine, failure)
            notes.append((f"{health.site}: {health.name_of(failure)} failed: {cause}", "red"))
        if is_idle:
            notes.append((f"{health.site}: {_how_to_go_on(engine, crawl)}", "yellow"))
    if not results.is_terminal:
        results.width = 1000  # So that lines in a pipe are not wrapped.
    results.print(table)
    for note, style in notes:
        results.print(plain(note), style=style)


def show_rows_as_json(engine: Engine, sites: list[Health], left_behind: Mapping[str, str]) -> None:
    rows = [
        {
            "site": health.site,
            "status": health.last_crawl and health.last_crawl.status,
            "is_idle": _is_idle(engine, health),
            "has_left_sites_file": health.site in left_behind,
            "documents": health.documents,
            "queued": health.queued,
            "last_good_crawl_at": health.fresh_at,
            "failure": health.failure and health.failure.message,
            "last_crawl": health.last_crawl,
        }
        for health in sites
    ]
    show_json(rows)


def alarm(health: Health, max_age: float) -> str | None:
    """If a site's first crawl has not ended, its age counts from that crawl's start."""
    if health.failure:
        return f"{health.site}: {health.name_of(health.failure)} failed"
    since = health.fresh_at or (health.last_crawl and health.last_crawl.started_at)
    if since and (age := (datetime.now(UTC) - since).total_seconds()) > max_age:
        return f"{health.site}: no crawl has succeeded for {age:,.0f} seconds"
    return None


def _is_idle(engine: Engine, health: Health) -> bool:
    crawl = health.open_crawl
    return crawl is not None and not any(run.is_worked_on for run in latest_runs(engine, crawl.crawl_id))


def _how_to_go_on(engine: Engine, crawl: Summary) -> str:
    repeat = Repeat.of_crawl(engine, crawl, allow_deletions=False)
    return f"no task is at work. Unless Airflow is about to start one, the crawl has stopped. To go on, {repeat}"
