"""Reads and checks the sites file."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from sitedex.config import Defaults, Site
from sitedex.errors import UsageError
from sitedex.inputs import environment

MAX_FILE_BYTES = 10_000_000
_AIRFLOW_PRESETS = {"@once", "@continuous", "@quarterly"}  # In addition to cron's own.
# Text pasted from a web page may have no-break spaces. They look like spaces, but YAML reads them as letters.
_NO_BREAK_SPACE = re.compile(r"^[ -]*(\w+:)?\xa0", re.MULTILINE)
_KEPT_IN_A_BROKEN_SITE = "schedule", "pool", "queue", "on_failure"
_CREDENTIALS = Site.model_fields.keys() - Defaults.model_fields.keys() - {"name", "start_urls", "base_url"}
# These say when and how a site is crawled. Any other setting also decides what is stored.
_ONLY_OF_CRAWLING = {
    *("schedule", "pool", "queue", "task_retries", "on_failure", "workers", "max_run_minutes"),
    *("recrawl", "max_recheck_days", "delay", "concurrency", "fetch_retries", "fetch_retry_delay", "request_timeout"),
    *("user_agent", "proxy", "ca_bundle", "allowed_networks", "check_external_links", "check_assets"),
    *("parser_processes", "parser_timeout", "parser_memory"),
}

Model = TypeVar("Model", bound=BaseModel)


class BrokenSite(Site):
    """Stands in for a site whose entry has a mistake, so that its DAG stays and its runs fail with the cause."""

    mistake: str


class UnlistedSite(Site):
    """A site that a command or a form has made. Its settings are the `defaults` of the sites file in use."""

    sites_file: Path | None
    named_defaults: frozenset[str]
    inherited: frozenset[str]  # The settings that decide what is stored, and differ from the built-in ones.


@dataclass(frozen=True)
class SitesFile:
    defaults: Defaults = field(default_factory=Defaults)
    sites: Mapping[str, Site] = field(default_factory=dict)  # Only the valid ones.
    broken_sites: Mapping[str, BrokenSite] = field(default_factory=dict)
    mistakes: Sequence[str] = ()  # Of the broken sites, and of entries without a usable name.
    path: Path | None = None
    named_defaults: frozenset[str] = frozenset()  # The keys under `defaults`, also those with nothing after them.

    def site(self, name: str) -> Site:
        if name in self.broken_sites:
            raise UsageError(self.broken_sites[name].mistake)
        if name not in self.sites:
            raise UsageError(f"the sites file has no site {name!r}{did_you_mean(name, self.sites)}")
        return self.sites[name]

    def site_or_default(self, name: str, start_urls: Iterable[str] = ()) -> Site:
        """The site of this name, or one made from the defaults."""
        if name in self.sites or name in self.broken_sites:
            return self.site(name)
        own = {
            "name": name,
            "start_urls": tuple(start_urls),
            "sites_file": self.path,
            "named_defaults": self.named_defaults,
            "inherited": self.defaults.model_dump(exclude_defaults=True).keys() - _ONLY_OF_CRAWLING,
        }
        return _validate(UnlistedSite, self.defaults.model_dump() | own, Path())


def locate_sites_file(*folders: Path) -> Path | None:
    """The file that SITEDEX_CONFIG names, or the first sites.yaml in these folders: by default . and include/."""
    found = (path for folder in folders or (Path(), Path("include")) if (path := folder / "sites.yaml").is_file())
    return environment.config_path() or next(found, None)


def read_sites_file(path: Path | None) -> SitesFile:
    """Like `parse_sites_file`, but refuses a file in which every site has a mistake."""
    sites_file = parse_sites_file(path)
    if sites_file.mistakes and not sites_file.sites:
        raise UsageError(sites_file.mistakes[0])
    return sites_file


def parse_sites_file(path: Path | None) -> SitesFile:
    """A mistake in one site's entry is recorded, and costs only that site. Any other mistake is raised."""
    if path is None or path == Path(os.devnull):
        return SitesFile()
    try:
        return _interpret(_parse(path), path)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(word.lower(), list(known), n=1, cutoff=0.4)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


@dataclass(frozen=True)
class _RepeatedKey:
    """The value of a key that is given twice. No setting accepts it, so only that site fails."""

    message: str


class _Loader(yaml.SafeLoader):
    """Keeps every value as text. Plain YAML would read `no` as false, and `010` as 8."""

    yaml_implicit_resolvers = {  # noqa: RUF012 - PyYAML's own attribute.
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def check_printable(self, data: str) -> None:
        if found := _NO_BREAK_SPACE.search(data):
            line = data.count("\n", 0, found.start()) + 1
            raise UsageError(f"line {line} has a no-break space; type an ordinary one in its place")
        super().check_printable(data)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would silently keep the last value of a repeated key."""
        seen, repeated = set(), {}
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                repeated[name] = _RepeatedKey(f"line {key.start_mark.line + 1}: {name!r} is given twice")
            seen.add(name)
        return super().construct_mapping(node, deep) | repeated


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
        raise UsageError(f"line {line} is not valid YAML: {_advice_on_quotes(error) or error.problem}") from None
    except yaml.YAMLError:
        raise UsageError("it is not text in UTF-8 or UTF-16") from None
    except (ValueError, KeyError):
        raise UsageError("it is not valid YAML: a value does not fit its !! tag") from None
    except RecursionError:
        raise UsageError("it is nested too deeply") from None


def _advice_on_quotes(error: yaml.MarkedYAMLError) -> str | None:
    problem = error.problem or ""
    if found := re.match("found character '([@%`])'", problem):
        return f'put a value that begins with {found[1]} in quotes, as in schedule: "@daily"'
    if error.context == "while scanning an alias" or problem.startswith("found undefined alias"):
        return 'put a value that begins with * in quotes, as in schedule: "*/30 * * * *"'
    return None


def _interpret(content: Any, path: Path) -> SitesFile:
    folder = path.absolute().parent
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
    broken: dict[str, BrokenSite] = {}
    mistakes = []
    for number, entry in enumerate(entries, 1):
        try:
            site = _site(entry, number, inherited, folder)
            if site.name in sites or site.name in broken:
                raise UsageError(f"two sites are named {site.name!r}")
            sites[site.name] = site
        except UsageError as error:
            mistakes.append(f"{path}: {error}")
            if stand_in := _stand_in(entry, defaults, mistakes[-1]):
                sites.pop(stand_in.name, None)
                broken[stand_in.name] = stand_in
    named_defaults = frozenset(map(str, content["defaults"] if "defaults" in top else ()))
    polite_sites = _as_polite_as_neighbours(sites.values())
    return SitesFile(defaults, polite_sites, broken, mistakes, folder.resolve() / path.name, named_defaults)


def _site(entry: Any, number: int, inherited: dict[str, Any], folder: Path) -> Site:
    own = _mapping(entry, f"site {number} needs a `name` and `start_urls`")
    label = f"site {own.get('name', number)}: "
    site = _validate(Site, _merge(inherited, own), folder, label)
    if not site.start_urls:
        raise UsageError(f"{label}start_urls is missing")
    if site.schedule and not _is_schedule(site.schedule):
        raise UsageError(
            f'{label}schedule: {site.schedule!r} is neither cron\'s "0 3 * * *" nor a preset such as "@daily"'
        )
    return site


def _stand_in(entry: Any, defaults: Defaults, mistake: str) -> BrokenSite | None:
    """Makes a BrokenSite. It keeps the entry's valid settings for scheduling and alerts."""
    own = _given(entry) if isinstance(entry, dict) else {}
    values = defaults.model_dump() | {"name": own.get("name"), "mistake": mistake}
    try:
        site = BrokenSite(**values)
    except ValidationError:
        return None
    for key in own.keys() & _KEPT_IN_A_BROKEN_SITE:
        with suppress(ValidationError):
            site = BrokenSite(**values | {key: own[key]})
            values[key] = own[key]
    return site if _is_schedule(site.schedule or "@once") else site.model_copy(update={"schedule": None})


def _mapping(value: Any, advice: str) -> dict[Any, Any]:
    """A key with nothing after it counts as absent."""
    if not isinstance(value, dict | None):
        raise UsageError(advice)
    for item in (value or {}).values():
        if isinstance(item, _RepeatedKey):
            raise UsageError(item.message)
    return {key: _given(item) if isinstance(item, dict) else item for key, item in _given(value or {}).items()}


def _given(values: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _is_schedule(text: str) -> bool:
    """Checked here, because in Airflow one wrong schedule would break the DAGs of all sites."""
    from croniter import croniter

    return text in _AIRFLOW_PRESETS or croniter.is_valid(text)


def _merge(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    if "embeddings" in own:  # It replaces the default whole, so that no address or key passes to another model.
        inherited = inherited | {"embeddings": None}
    return inherited | {
        key: inherited[key] | value if isinstance(value, dict) and isinstance(inherited.get(key), dict) else value
        for key, value in own.items()
    }


def _as_polite_as_neighbours(sites: Collection[Site]) -> dict[str, Site]:
    """Gives the sites that share a host the strictest limits among them."""
    limits: defaultdict[str, set[tuple[float, int]]] = defaultdict(set)
    for site in sites:
        for host in site.start_hosts:
            limits[host].add((site.delay, site.concurrency))

    def restrained(site: Site) -> Site:
        delays, concurrencies = zip(*(each for host in site.start_hosts for each in limits[host]), strict=True)
        return site.model_copy(update={"delay": max(delays), "concurrency": min(concurrencies)})

    return {site.name: restrained(site) for site in sites}


def _section_at(model: type[BaseModel], path: Iterable[str]) -> type[BaseModel]:
    """A part of the path that names no section, such as a custom field's name, is passed over."""
    for part in path:
        if setting := model.model_fields.get(part):
            model = next(_models_in(setting.annotation), model)
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation


def _validate(model: type[Model], values: dict[str, Any], folder: Path, label: str = "") -> Model:
    try:
        return model.model_validate(values, context={"folder": folder})
    except ValidationError as invalid:
        # A misspelt key also causes a "missing key" error. Report the misspelling.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    path = [part for part in error["loc"] if isinstance(part, str) and part != "[key]"]
    if isinstance(error["input"], _RepeatedKey):
        raise UsageError(error["input"].message)
    if error["type"] == "extra_forbidden":
        *sections, key = map(str, error["loc"])
        advice = did_you_mean(key, _section_at(model, sections).model_fields)
        raise UsageError(f"{label}unknown key {'.'.join([*sections, key])!r}{advice}")
    if error["type"] == "missing":
        raise UsageError(f"{label}{'.'.join(path)} is missing")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    raise UsageError(label + ": ".join(filter(None, [".".join(path), message])))
