"""sitedex serve"""

from typing import Annotated

import typer


def serve(
    sites: Annotated[list[str], typer.Option("--site", metavar="NAME", help="A site to serve. Repeat it for more.")],
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="PORT", help="The port to listen on; 0 picks a free one.")
    ] = 8000,
    origins: Annotated[
        list[str] | None,
        typer.Option(
            "--allow-origin",
            metavar="URL",
            help="A website that may embed the search box, or this server's own public address. Repeat it for more.",
        ),
    ] = None,
    log: Annotated[bool, typer.Option(help="Print each search as a line of JSON.")] = True,
) -> None:
    """Serve a search page, a JSON API and MCP for some sites, until Ctrl-C."""
    from sitedex.cli.console import messages, set_verbosity
    from sitedex.cli.database import database_url
    from sitedex.inputs import environment
    from sitedex.search.client import Client
    from sitedex.serve import server
    from sitedex.serve.access import Access
    from sitedex.serve.served_sites import ServedSites
    from sitedex.store.database import connect
    from sitedex.store.upgrade import open_database

    set_verbosity(0, quiet=False)
    access = Access.of(host, origins or [], environment.serve_token())
    with server.listen(host, port) as listener:
        url = database_url()
        open_database(url).dispose()
        engine = connect(url, pre_ping=True, pool_size=server.THREADS)
        client = Client(engine, timeout=server.STATEMENT_SECONDS, fields_of=sites, recheck_vectors_after=60)
        served = ServedSites(client, sites, logs_searches=log)
        messages.print(f"The search page is at {server.address_of(listener)}\nCtrl-C stops it.")
        server.run(served, access, listener)
