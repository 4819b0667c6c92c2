"""A URL's lineage, told as a short story."""

from itertools import groupby

from rich.text import Text
from sqlalchemy import Engine

from sitedex import urls
from sitedex.cli.console import plain, results, status_text
from sitedex.status.explain import Step, Story, nearest_known_url, stories_of

_CRAWLS_TOLD = 3


def tell_stories(engine: Engine, url: str) -> None:
    stories = stories_of(engine, url)
    for number, story in enumerate(stories):
        results.print("\n" * bool(number), end="")
        _tell(story)
    if stories:
        return
    results.print(f"{url} has never been seen: it is no start URL, and no crawled page, sitemap or feed names it.")
    if nearest := nearest_known_url(engine, url):
        results.print(f"The known URL most like it is {nearest[1]}, in site {nearest[0]}.")
    else:
        results.print(f"No site has crawled anything on {urls.origin_of(url)}.")


def _tell(story: Story) -> None:
    results.print(story.url, style="bold")
    status = "indexed" if story.is_searchable else story.status
    title = f' as "{plain(story.title)}"' if story.title else ""
    results.print(Text.assemble(f"In site {story.site} it is ", status_text(status), title, "."))
    if story.reason:
        results.print(f"{'But lately' if story.is_searchable else 'Why'}: {plain(story.explanation)} [{story.reason}].")
    results.print("\nHow it was found", style="bold")
    for sighting in story.path:
        results.print(Text.assemble(f"  {sighting.url}", (f"  {plain(sighting.how)}", "dim")))
    crawls = [list(steps) for _, steps in groupby(story.steps, lambda step: step.crawl_id)]
    for steps in crawls[-_CRAWLS_TOLD:]:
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
