"""Names the rules that made a stored result, so that a change of settings or code redoes just what it affects."""

from sitedex import clean, extract
from sitedex.config import Site
from sitedex.digests import digest


def extract_rules(site: Site) -> str:
    """Changes with anything that reads a page's bytes."""
    read_while_fetching = site.respect_robots, site.robots_name, site.check_assets
    return digest([extract.RULES_VERSION, site.extract.model_dump(), read_while_fetching])


def clean_rules(site: Site) -> str:
    """Changes with anything that works from the extracted text."""
    return digest([clean.RULES_VERSION, site.clean.model_dump(), site.language, site.near_duplicates])
