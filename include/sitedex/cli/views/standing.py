"""What `sitedex explain --query` shows."""

from collections.abc import Sequence

from rich.table import Column, Table
from rich.text import Text

from sitedex.cli.console import plain, results
from sitedex.search.explanation import Standing


def show_standings(site: str, query: str, standings: Sequence[Standing]) -> None:
    corrected = standings[0].searched_for
    results.print(plain(f'In site {site}, for "{query}"' + (f', searched as "{corrected}":' if corrected else ":")))
    for standing in standings:
        results.print(Text.assemble("\n", (plain(standing.url), "bold"), f" {standing.verdict}."))
        if standing.section and any(gain.in_passage for gain in standing.gains):
            results.print(plain(f"Its best passage is under {' › '.join(standing.section)}"), style="dim")
        results.print(_table(standing))
        if standing.note:
            results.print(standing.note)


def _table(standing: Standing) -> Table:
    numbers = (Column(name, justify="right", no_wrap=True) for name in ("Rarity", "Page", "Passage", "Gives"))
    table = Table(Column("Words", overflow="fold"), *numbers, "Where", box=None, header_style="dim")
    for gain in standing.gains:
        figures = (f"{figure:.2f}" if figure else "" for figure in (gain.weight, gain.in_page, gain.in_passage))
        style = "red" if gain.is_lacking else None
        table.add_row(plain(gain.words), *figures, f"{gain.total:.2f}", gain.where, style=style)
    for cause, factor in standing.factors.items():
        table.add_row("", "", "", "", f"× {factor:.3g}", cause)
    table.add_row("Score by words", "", "", "", f"{standing.word_score:.2f}", style="bold")
    return table
