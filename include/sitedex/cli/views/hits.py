"""How search results are shown."""

import html
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import astuple, fields

from rich.text import Text

from sitedex.cli.console import messages, plain, results, show_json
from sitedex.cli.views.spreadsheet import write_csv
from sitedex.search import maps
from sitedex.search.client import SectionHit

_WIDEST_SNIPPET = 110


def show_table(hits: Sequence[SectionHit]) -> None:
    if not hits:
        messages.print("Nothing found.")
    elif hits[0].searched_for:
        messages.print(f"Showing results for: {plain(hits[0].searched_for)}")
    for hit in hits:
        rank = f"score {hit.score:.2f}" if hit.distance_km is None else f"{hit.distance_km:,.1f} km away"
        results.print(Text.assemble((plain(hit.title), "bold"), (f"  {hit.site}, {hit.file_type}, {rank}", "dim")))
        if hit.subheadings:
            results.print("  " + plain(" › ".join(hit.subheadings)))
        results.print(f"  {hit.link}", style="cyan")
        for line in (
            _highlighted(hit.snippet).wrap(results, min(results.width, _WIDEST_SNIPPET) - 2) if hit.snippet else ()
        ):
            line.rstrip()
            results.print(Text("  ") + line)
        if link := maps.map_link(hit):
            results.print(f"  Map: {link}", style="dim")
        results.print()


def show_csv(hits: Sequence[SectionHit]) -> None:
    write_csv(sys.stdout, [field.name for field in fields(SectionHit)], map(astuple, hits))


def _highlighted(snippet: str) -> Text:
    parts = [plain(html.unescape(part)) for part in re.split("</?mark>", snippet)]
    return Text.assemble(*((part, "bold yellow" if number % 2 else "") for number, part in enumerate(parts)))


FORMATS: dict[str, Callable[[Sequence[SectionHit]], object]] = {
    "table": show_table,
    "json": show_json,
    "csv": show_csv,
    "kml": lambda hits: sys.stdout.buffer.write(maps.as_kml(hits)),
    "geojson": lambda hits: sys.stdout.buffer.write(maps.as_geojson(hits)),
}
