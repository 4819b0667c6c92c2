"""What `remove` shows when it is done."""

from collections.abc import Sequence

from sqlalchemy import Engine

from sitedex.admin.takedown import TakenDown, removed_from_every_site
from sitedex.cli.console import results
from sitedex.urls import twin_key


def show_removed(given: Sequence[str], pages: Sequence[TakenDown]) -> None:
    keys = set(map(twin_key, given))
    for page in pages:
        if page.url in given:
            why = ""
        elif twin_key(page.url) in keys:
            why = " It differs from a given URL only in http, https or www."
        else:
            why = " It has the same text as a given URL."
        if page.had_document:
            results.print(f"Removed {page.url} from site {page.site}.{why}")
        else:
            results.print(f"{page.url} had no document in site {page.site}, and will stay out.{why}")
    for url in sorted(set(given) - {page.url for page in pages}):
        results.print(f"{url} is not in the index, and will stay out.")


def show_allowed(engine: Engine, given: Sequence[str], allowed: Sequence[str]) -> None:
    still_out = removed_from_every_site(engine, [*given, *allowed])
    for url in dict.fromkeys([*given, *allowed]):
        if url in still_out:
            results.print(f"{url} stays out, because it was removed from every site: allow it without --site.")
        elif url in allowed:
            results.print(f"{url} may be indexed again by the next crawl.")
        else:
            results.print(f"{url} had not been removed, so there is nothing to allow.")
