"""Warns of sites that are no longer in the sites file. They are neither crawled nor removed."""

from pathlib import Path

from sqlalchemy import Engine

from sitedex.errors import UsageError
from sitedex.inputs.sites_file import parse_sites_file
from sitedex.status.sites import sites_left_behind


def advice_on_sites_left_behind(engine: Engine, path: Path | None) -> dict[str, str]:
    """The advice for each such site. Empty if no sites file can be read."""
    if path is None:
        return {}
    try:
        sites_file = parse_sites_file(path)
    except UsageError:
        return {}
    return {
        name: f"it is not in {path}, but is still searched: list it again, or run `sitedex remove --site {name}`"
        for name in sites_left_behind(engine, [*sites_file.sites, *sites_file.broken_sites])
    }
