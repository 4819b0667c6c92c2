"""sitedex topic"""

from typing import Annotated, Literal

import typer
from msgspec.structs import replace

from sitedex.cli.options import AllowDeletions, Config, Direct, Quiet, Verbose
from sitedex.inputs.topics import Topic

_USUAL = Topic(words="")


def topic(
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="The words that describe the topic.")],
    start: Annotated[list[str] | None, typer.Option(metavar="URL", help="A page to start from.")] = None,
    searxng: Annotated[str | None, typer.Option(metavar="URL", help="Start from a search on this SearXNG.")] = None,
    search: Annotated[
        Literal["searxng", "brave"] | None,
        typer.Option(help="Start from a search through the Connection sitedex_searxng or sitedex_brave."),
    ] = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="The language of the words, such as de.")] = None,
    max_records: Annotated[int, typer.Option(help="Stop at so many results.")] = _USUAL.max_records,
    max_requests: Annotated[int, typer.Option(help="Stop after so many pages.")] = _USUAL.max_requests,
    max_minutes: Annotated[float, typer.Option(help="Stop after fetching for so long.")] = _USUAL.max_minutes,
    config: Config = None,
    direct: Direct = False,
    allow_deletions: AllowDeletions = False,
    verbose: Verbose = 0,
    quiet: Quiet = False,
) -> None:
    """Find the pages richest in a topic, across hosts, and index them in site topics."""
    from sitedex.cli.runner import Runner
    from sitedex.cli.views.outcomes import show_topic_results
    from sitedex.job import topic_job

    wanted = Topic(" ".join(words), searxng, search, max_records, max_requests, max_minutes, language)
    job = replace(topic_job(wanted, start or ()), allow_deletions=allow_deletions)
    with Runner(config, direct, verbose, quiet) as runner:
        runner.finish_all([job], show_topic_results)
