"""Names the rules that made a stored result, so that a change of settings or code redoes just what it affects."""

from sitedex import clean, extract
from sitedex.config import Site
from sitedex.digests import digest


def scan_rules(site: Site) -> str:
    """Changes with anything that fetch reads from a page: its links and its wishes."""
    return digest([site.respect_robots, site.robots_name, site.check_assets])


def extract_rules(site: Site) -> str:
    """Changes with anything that reads a body's text."""
    return digest([extract.RULES_VERSION, site.extract.model_dump()])


def clean_rules(site: Site) -> str:
    """Changes with anything that works from the extracted text."""
    folding = site.near_duplicates if site.fold_duplicates else None
    return digest([clean.RULES_VERSION, site.clean.model_dump(), site.language, folding])
