"""The `sitedex` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from sitedex.cli.commands import crawl, db, explain, remove, search, status

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(crawl.crawl)
app.command(context_settings={"ignore_unknown_options": True})(search.search)  # So that -word is a query.
app.command()(explain.explain)
app.command()(status.status)
app.command()(remove.remove)
app.add_typer(db.app, name="db")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(version("sitedex"))
        raise typer.Exit


@app.callback()
def _sitedex(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Make websites and documents searchable in PostgreSQL."""


def main() -> None:
    try:
        app()
    except Exception as error:  # noqa: BLE001 - what it does not know, it raises again.
        from sitedex.cli.failures import exit_status_after

        sys.exit(exit_status_after(error))
