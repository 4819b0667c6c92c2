"""What `add` and `topic` show when they are done."""

from rich.text import Text
from sqlalchemy import Engine

from sitedex.cli.console import plain, results, status_text
from sitedex.job import Job
from sitedex.status.additions import add_results
from sitedex.status.topics import topic_results


def show_add_results(engine: Engine, job: Job) -> None:
    for added in add_results(engine, job.site, (addition.url for addition in job.additions)):
        moved = f" → {added.final_url}" if added.final_url != added.url else ""
        note = added.reason.explain(added.http_status, added.detail) if added.reason else added.title
        padding = " " * (11 - len(added.status))
        results.print(Text.assemble(status_text(added.status), padding, added.url, moved, (f"  {plain(note)}", "dim")))


def show_topic_results(engine: Engine, job: Job) -> None:
    found = topic_results(engine, job.topic.words) if job.topic else []
    results.print("Words  Links  Page" if found else "No page on this topic was found.", style="bold")
    for row in found:
        counts = f"{row.matching_words:5,}  {row.matching_links:5,}  "
        results.print(Text.assemble(counts, (row.url, "cyan"), f"  {plain(row.title)}"))
