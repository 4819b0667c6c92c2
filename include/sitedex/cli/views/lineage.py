"""Prints a URL's lineage."""

from itertools import groupby

from rich.text import Text
from sqlalchemy import Engine

from sitedex import urls
from sitedex.cli.console import plain, results, status_text
from sitedex.status.explain import Step, UrlHistory, histories_of, nearest_known_url

_CRAWLS_SHOWN = 3


def explain_url(engine: Engine, url: str) -> None:
    histories = histories_of(engine, url)
    if histories and histories[0].is_a_twin:
        results.print(f"{url} is known by its twin, with another scheme or with or without www.\n")
    for number, history in enumerate(histories):
        results.print("\n" * bool(number), end="")
        _show(history)
    if histories:
        return
    results.print(f"{url} has never been seen: it is no start URL, and no crawled page, sitemap or feed names it.")
    if nearest := nearest_known_url(engine, url):
        results.print(f"The known URL most like it is {nearest[1]}, in site {nearest[0]}.")
    else:
        results.print(f"No site has crawled anything on {urls.origin_of(url)}.")


def _show(history: UrlHistory) -> None:
    results.print(history.url, style="bold")
    status = "indexed" if history.is_searchable else history.status
    title = f' as "{plain(history.title)}"' if history.title else ""
    results.print(Text.assemble(f"In site {history.site} it is ", status_text(status), title, "."))
    if history.reason:
        results.print(
            f"{'But lately' if history.is_searchable else 'Why'}: {plain(history.explanation)} [{history.reason}]."
        )
    results.print("\nHow it was found", style="bold")
    for hop in history.path:
        results.print(Text.assemble(f"  {hop.url}", (f"  {plain(hop.how)}", "dim")))
    crawls = [list(steps) for _, steps in groupby(history.steps, lambda step: step.crawl_id)]
    for steps in crawls[-_CRAWLS_SHOWN:]:
        for (dag_id, run_id), of_one_run in groupby(steps, lambda step: (step.dag_id, step.run_id)):
            where = f"DAG {dag_id}, run {run_id}" if dag_id else "without Airflow"
            results.print(Text.assemble((f"\nCrawl {steps[0].crawl_id}", "bold"), (f"  {where}", "dim")))
            for step in of_one_run:
                results.print(_line(step))


def _line(step: Step) -> Text:
    return Text.assemble(
        (f"  {step.occurred_at.astimezone():%Y-%m-%d %H:%M:%S}", "dim"),
        f"  {step.stage:8}  ",
        status_text(step.outcome),
        f": {plain(step.facts)}" if step.facts else "",
        (f"  ({step.task})" if step.task else "", "dim"),
    )
