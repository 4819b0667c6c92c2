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

# Older stored digests include these settings even at their defaults, in this order.
_FIRST_EXTRACT_SETTINGS = ("content_selector", "remove_selectors")
_FIRST_CLEAN_SETTINGS = (
    "noise_words",
    "numbers",
    "swear_words",
    "extra_noise_words",
    "extra_swear_words",
    "keep_words",
)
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
    version = [scan.RULES_VERSION] if scan.RULES_VERSION > 1 else []  # Older stored digests have no number.
    settings = [site.obeys_page_directives, site.robots_name, site.check_assets]
    return digest([*settings, *version, *_changed(site, "render")])


def extract_rules(site: Site, *, sort: bool = True) -> str:
    """Covers what turns a body into text."""
    return digest([extract.RULES_VERSION, _values(site.extract, _FIRST_EXTRACT_SETTINGS, sort), *_changed(site, "ocr")])


def bundle_rules(site: Site) -> str:
    """What an archive or a message stores as its extract rules. More settings decide which members are read."""
    return digest(
        [extract_rules(site), site.obeys_page_directives, site.robots_name, *_changed(site, "exclude", "max_bytes")]
    )


def current_extract_rules(site: Site) -> list[str]:
    """A page that has either is up to date."""
    return [extract_rules(site), bundle_rules(site)]


def clean_rules(site: Site, *, sort: bool = True) -> str:
    """Covers what works from the extracted text."""
    settings = _values(site.clean, _FIRST_CLEAN_SETTINGS, sort)
    near_duplicates = site.near_duplicates and site.fold_duplicates
    others = _changed(site, "fold_duplicates", "synonyms", "boosts")
    if site.transform:  # With its code, so that an edit counts too.
        others += [(site.transform.path, digest(source)) for _, source in sorted(site.transform.sources().items())]
    return digest([clean.RULES_VERSION, settings, site.language, near_duplicates, *others])


def _values(settings: Settings, always: tuple[str, ...], sort: bool) -> dict[str, Any]:
    """With `sort` off, lists keep their written order, as in older stored digests."""
    values = {name: getattr(settings, name) for name in always}
    values |= sorted(settings.model_dump(mode="json", exclude_defaults=True).items())
    return {name: _comparable(name, value) for name, value in values.items()} if sort else values


def _changed(site: Site, *names: str) -> list[tuple[str, Any]]:
    """Those of the named settings that are not at their defaults."""
    values = site.model_dump(mode="json", include=set(names), exclude_defaults=True)
    return [(name, _comparable(name, values[name])) for name in sorted(values)]


def _comparable(name: str, value: Any) -> Any:
    return _sorted(value) if name in _UNORDERED else value


def _sorted(value: Any) -> Any:
    """The value with its lists and mappings in one fixed order, at every depth, and without repeated items."""
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        items = {repr(item): item for item in map(_sorted, value)}
        return [items[key] for key in sorted(items)]
    return value
