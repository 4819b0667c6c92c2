"""How search results are shown."""

import html
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import astuple, fields

import msgspec
from rich.padding import Padding
from rich.text import Text

from sitedex.cli.console import messages, plain, results
from sitedex.search.client import Hit
from sitedex.spreadsheet import write_csv


def show_table(hits: Sequence[Hit]) -> None:
    if not hits:
        messages.print("Nothing found.")
    for hit in hits:
        results.print(Text.assemble((plain(hit.title), "bold"), (f"  {hit.site}, score {hit.score:.2f}", "dim")))
        results.print(f"  {hit.url}", style="cyan")
        results.print(Padding(_highlighted(hit.snippet), (0, 0, 1, 2), expand=False), soft_wrap=False)


def show_json(hits: Sequence[Hit]) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(hits)) + b"\n")


def show_csv(hits: Sequence[Hit]) -> None:
    write_csv(sys.stdout, [field.name for field in fields(Hit)], map(astuple, hits))


def _highlighted(snippet: str) -> Text:
    parts = [plain(html.unescape(part)) for part in re.split("</?mark>", snippet)]
    return Text.assemble(*((part, "bold yellow" if number % 2 else "") for number, part in enumerate(parts)))


FORMATS: dict[str, Callable[[Sequence[Hit]], None]] = {"table": show_table, "json": show_json, "csv": show_csv}
