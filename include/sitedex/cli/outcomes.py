"""What `add` and `topic` show when they are done."""

from rich.text import Text
from sqlalchemy import Engine

from sitedex.cli.console import plain, results, status_text
from sitedex.job import Request
from sitedex.status.additions import fates
from sitedex.status.topics import topic_results


def show_fates(engine: Engine, request: Request) -> None:
    for fate in fates(engine, request.site, (addition.url for addition in request.additions)):
        moved = f" → {fate.final_url}" if fate.final_url != fate.url else ""
        note = fate.reason.explain(fate.http_status, fate.detail) if fate.reason else fate.title
        padding = " " * (11 - len(fate.status))
        results.print(Text.assemble(status_text(fate.status), padding, fate.url, moved, (f"  {plain(note)}", "dim")))


def show_topic_results(engine: Engine, request: Request) -> None:
    found = topic_results(engine, request.topic.words) if request.topic else []
    results.print("Words  Links  Page" if found else "No page on this topic was found.", style="bold")
    for row in found:
        counts = f"{row.matching_words:5,}  {row.matching_links:5,}  "
        results.print(Text.assemble(counts, (row.url, "cyan"), f"  {plain(row.title)}"))
