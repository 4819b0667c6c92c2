"""What `add` and `topic` show when they are done."""

from rich.text import Text
from sqlalchemy import Engine

from sitedex.cli.console import counted, plain, results, status_text
from sitedex.job import Job
from sitedex.status.additions import add_results
from sitedex.status.topics import topic_results, topic_statuses


def show_add_results(engine: Engine, job: Job) -> None:
    for added in add_results(engine, job.site, (addition.url for addition in job.additions)):
        moved = f" → {added.final_url}" if added.final_url != added.url else ""
        note = added.reason.explain(added.http_status, added.detail) if added.reason else added.title
        padding = " " * (11 - len(added.status))
        results.print(Text.assemble(status_text(added.status), padding, added.url, moved, (f"  {plain(note)}", "dim")))


def show_topic_results(engine: Engine, job: Job) -> None:
    assert job.topic
    (topic,) = topic_statuses(engine, job.topic.words)
    if topic.has_older_results and topic.results_from:
        date = f"{topic.results_from.astimezone():%Y-%m-%d %H:%M}"
        results.print(f"No new results. The topic keeps its {counted(topic.results, 'result')} of {date}.")
    elif topic.results:
        results.print("Score  Words  Links  Page", style="bold")
        for row in topic_results(engine, topic.topic):
            figures = f"{row.score:5.1f}  {row.matching_words:5,}  {row.matching_links:5,}  "
            results.print(Text.assemble(figures, (row.url, "cyan"), f"  {plain(row.title)}"))
    elif topic.status == "succeeded":
        results.print("No page on this topic was found.", style="bold")
