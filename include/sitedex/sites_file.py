"""Reads and checks the sites file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from sitedex import environment
from sitedex.config import Defaults, Site
from sitedex.errors import UsageError

MAX_FILE_BYTES = 10_000_000
_CREDENTIALS = Site.model_fields.keys() - Defaults.model_fields.keys() - {"name", "start_urls", "base_url"}

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class SitesFile:
    defaults: Defaults = field(default_factory=Defaults)
    sites: Mapping[str, Site] = field(default_factory=dict)

    def site(self, name: str) -> Site:
        if name not in self.sites:
            raise UsageError(f"the sites file has no site {name!r}{did_you_mean(name, self.sites)}")
        return self.sites[name]

    def site_or_default(self, name: str, start_urls: Iterable[str] = ()) -> Site:
        """The site of this name, or one made from the defaults."""
        if name in self.sites:
            return self.sites[name]
        return _validate(Site, self.defaults.model_dump() | {"name": name, "start_urls": tuple(start_urls)}, Path())


def locate_sites_file(*folders: Path) -> Path | None:
    """The file that SITEDEX_CONFIG names, or the first sites.yaml in these folders."""
    found = (path for folder in folders if (path := folder / "sites.yaml").is_file())
    return environment.config_path() or next(found, None)


def read_sites_file(path: Path | None) -> SitesFile:
    if path is None:
        return SitesFile()
    try:
        return _interpret(_parse(path), path.absolute().parent)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(word.lower(), list(known), n=1, cutoff=0.4)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would let the later of two equal keys win in silence."""
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise UsageError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _parse(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UsageError(f"a sites file may have {MAX_FILE_BYTES:,} bytes at most")
        return yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise UsageError(f"cannot be read ({error.strerror})") from None
    except yaml.MarkedYAMLError as error:
        # The error's own text quotes the line, which may hold a secret.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"line {line} is not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise UsageError("it is not text in UTF-8 or UTF-16") from None


def _interpret(content: Any, folder: Path) -> SitesFile:
    top = _mapping(content, "the file holds `sites:` and, if you like, `defaults:`")
    for key in top.keys() - {"sites", "defaults"}:
        raise UsageError(f"unknown key {key!r}{did_you_mean(str(key), ['sites', 'defaults'])}")
    inherited = _mapping(top.get("defaults"), "`defaults` holds settings such as `delay: 1`")
    for key in inherited.keys() & _CREDENTIALS:
        raise UsageError(f"{key} may not stand under `defaults`, or every site would receive it; move it to its site")
    defaults = _validate(Defaults, inherited, folder, "defaults: ")
    entries = top.get("sites", [])
    if not isinstance(entries, list):
        raise UsageError("`sites` is a list: begin each site with `- name:`")
    sites: dict[str, Site] = {}
    for number, entry in enumerate(entries, 1):
        own = _mapping(entry, f"site {number} needs a `name` and `start_urls`")
        label = f"site {own.get('name', number)}: "
        site = _validate(Site, _merge(inherited, own), folder, label)
        if not site.start_urls:
            raise UsageError(f"{label}start_urls is missing")
        if sites.setdefault(site.name, site) is not site:
            raise UsageError(f"two sites are named {site.name!r}")
    return SitesFile(defaults, {name: _as_polite_as_neighbours(site, sites.values()) for name, site in sites.items()})


def _mapping(value: Any, advice: str) -> dict[Any, Any]:
    """A key with nothing after it counts as absent."""
    if not isinstance(value, dict | None):
        raise UsageError(advice)
    return {
        key: _mapping(item, advice) if isinstance(item, dict) else item
        for key, item in (value or {}).items()
        if item is not None
    }


def _merge(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return inherited | {
        key: inherited[key] | value if isinstance(value, dict) and isinstance(inherited.get(key), dict) else value
        for key, value in own.items()
    }


def _as_polite_as_neighbours(site: Site, sites: Iterable[Site]) -> Site:
    sharing = [site, *(other for other in sites if other.start_hosts & site.start_hosts)]
    limits = {"delay": max(each.delay for each in sharing), "concurrency": min(each.concurrency for each in sharing)}
    return site.model_copy(update=limits)


def _validate(model: type[Model], values: dict[str, Any], folder: Path, label: str = "") -> Model:
    try:
        return model.model_validate(values, context={"folder": folder})
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and is the better thing to report.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    path = [part for part in error["loc"] if isinstance(part, str)]
    if error["type"] == "extra_forbidden":
        section: Any = model.model_fields[path[0]].annotation if len(path) > 1 else model
        raise UsageError(f"{label}unknown key {'.'.join(path)!r}{did_you_mean(path[-1], section.model_fields)}")
    if error["type"] == "missing":
        raise UsageError(f"{label}{path[0]} is missing")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    raise UsageError(label + ": ".join(filter(None, [".".join(path), message])))
