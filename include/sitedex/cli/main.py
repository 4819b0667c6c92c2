"""The `sitedex` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from sitedex.cli.commands import (
    add,
    check,
    crawl,
    db,
    doctor,
    explain,
    export,
    init,
    links,
    preview,
    reindex,
    remove,
    rename,
    search,
    serve,
    status,
    topic,
    up,
)
from sitedex.sandbox.gc_tuning import collect_garbage_rarely

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(init.init)
app.command()(crawl.crawl)
app.command()(add.add)
app.command()(topic.topic)
app.command()(reindex.reindex)
app.command(context_settings={"ignore_unknown_options": True})(search.search)  # So that -word is a query.
app.command()(serve.serve)
app.command()(preview.preview)
app.command()(explain.explain)
app.command()(check.check)
app.command()(status.status)
app.command()(links.links)
app.command()(export.export)
app.command()(remove.remove)
app.command()(rename.rename)
app.command()(up.up)
app.command()(doctor.doctor)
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
    collect_garbage_rarely()
    try:
        app()
    except Exception as error:  # noqa: BLE001 - exit_status_after raises unknown errors again.
        from sitedex.cli.failures import exit_status_after

        sys.exit(exit_status_after(error))
