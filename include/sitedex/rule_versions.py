"""Digests of the rules that made a stored result, so that a change of settings or code redoes only what it affects.

A setting that is added here must not make existing sites redo anything, so it counts only when it is not at its
default. A new field of `ExtractSettings` or `CleanSettings` counts by itself. For a new field of `Site`, add its name
to a call of `_changed`. If the order of its items has no effect, also add it to `_UNORDERED`.
"""

from typing import Any

from sitedex import clean, extract
from sitedex.config import Settings, Site
from sitedex.digests import digest
from sitedex.fetch import scan

_UNORDERED = {
    "exclude",
    "remove_selectors",
    "extra_noise_words",
    "extra_swear_words",
    "keep_words",
    "synonyms",
    "boosts",
    "fields",
}


def scan_rules(site: Site) -> str:
    """Covers what fetch reads from a page: its links and its robots directives."""
    settings = [site.obeys_page_directives, site.robots_name, site.check_assets]
    return digest([scan.RULES_VERSION, *settings, *_changed(site, "render")])


def extract_version() -> int:
    """The part of `extract_rules` that only a release changes."""
    return extract.RULES_VERSION


def extract_rules(site: Site) -> str:
    """Covers what turns a body into text."""
    return digest([extract.RULES_VERSION, _changed(site.extract), *_changed(site, "ocr")])


def bundle_rules(site: Site) -> str:
    """What an archive or a message stores as its extract rules. More settings decide which members are read."""
    return digest(
        [extract_rules(site), site.obeys_page_directives, site.robots_name, *_changed(site, "exclude", "max_bytes")]
    )


def current_extract_rules(site: Site) -> list[str]:
    """A page that has either is up to date."""
    return [extract_rules(site), bundle_rules(site)]


def clean_rules(site: Site) -> str:
    """Covers what works from the extracted text."""
    near_duplicates = site.near_duplicates and site.fold_duplicates
    others = _changed(site, "fold_duplicates", "synonyms", "boosts")
    if site.transform:  # With its code, so that an edit counts too.
        others += [(site.transform.path, digest(source)) for _, source in sorted(site.transform.sources().items())]
    return digest([clean.RULES_VERSION, _changed(site.clean), site.language, near_duplicates, *others])


def _changed(settings: Settings, *names: str) -> list[tuple[str, Any]]:
    """Those of the named settings, or of all, that are not at their defaults."""
    values = settings.model_dump(mode="json", include=set(names) or None, exclude_defaults=True)
    return [(name, _sorted(values[name]) if name in _UNORDERED else values[name]) for name in sorted(values)]


def _sorted(value: Any) -> Any:
    """The value with its lists and mappings in one fixed order, at every depth, and without repeated items."""
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        items = {repr(item): item for item in map(_sorted, value)}
        return [items[key] for key in sorted(items)]
    return value
