"""sitedex explain"""

from typing import Annotated

import typer

from sitedex.errors import UsageError


def explain(
    url: Annotated[str, typer.Argument(metavar="URL", help="The address of a page or a file.")],
    query: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Tell instead why it has its place in a search of its site.")
    ] = None,
) -> None:
    """Tell how a URL was found, what happened to it, and why."""
    from sitedex.cli.connections import local_login_for
    from sitedex.cli.console import results, set_verbosity
    from sitedex.cli.database import database
    from sitedex.cli.views.lineage import explain_url
    from sitedex.cli.views.standing import show_standings
    from sitedex.job import known_form_of
    from sitedex.search.client import Client
    from sitedex.search.explanation import explain_place
    from sitedex.status.explain import histories_of

    url = known_form_of(url)
    if query is not None and not query.strip():
        raise UsageError("--query needs some words")
    set_verbosity(0, quiet=False)
    engine = database()
    documents = [history for history in histories_of(engine, url) if history.is_searchable] if query else []
    if not (query and documents):  # Lineage tells why a page is in no result.
        explain_url(engine, url)
        return
    for number, document in enumerate(documents):
        results.print("\n" * bool(number), end="")
        if standings := explain_place(Client(engine, local_login_for), document.site, document.url, query):
            show_standings(document.site, query, standings)
