"""sitedex export"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from sitedex.errors import UsageError

_SQLITE_SUFFIXES = (".sqlite", ".sqlite3", ".db")


def export(
    site: Annotated[str, typer.Argument(metavar="SITE", help="The name of the site to export.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    form: Annotated[
        Literal["jsonl", "sqlite"] | None, typer.Option("--format", help="Default: by the file's name, else jsonl.")
    ] = None,
) -> None:
    """Write a site's documents as JSON Lines, or as one SQLite file that can be searched."""
    from sitedex.cli.console import counted, messages
    from sitedex.cli.database import database
    from sitedex.search.export import documents_of, write_json_lines, write_sqlite

    as_sqlite = form == "sqlite" if form else output is not None and output.suffix.lower() in _SQLITE_SUFFIXES
    if output is None:
        if as_sqlite:
            raise UsageError("a SQLite catalogue is a file: name it with --output")
        write_json_lines(documents_of(database(), site), sys.stdout.buffer)
        return
    with _replacing(output) as draft:
        documents = documents_of(database(), site)
        if as_sqlite:
            count = write_sqlite(documents, draft)
        else:
            with draft.open("wb") as stream:
                count = write_json_lines(documents, stream)
    messages.print(f"Wrote {counted(count, 'document')} to {output}.")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which replaces the file only when it is complete."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file")
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".sitedex-") as folder:
            draft = Path(folder, path.name)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise UsageError(f"{path} cannot be written ({error.strerror})") from None
