"""Reads platforms.toml, which holds what sitedex knows of particular platforms."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec


class Markup(msgspec.Struct, forbid_unknown_fields=True):
    """Lists of CSS selectors."""

    furniture: list[str]
    tabs: list[str]
    tab_panels: list[str]
    removed: list[str]
    added: list[str]
    done_tasks: list[str]
    open_tasks: list[str]
    tex: list[str]
    tex_pictures: list[str]


class Versions(msgspec.Struct, forbid_unknown_fields=True):
    current: list[str]
    unreleased: list[str]


class Lists(msgspec.Struct, forbid_unknown_fields=True):
    certain: str
    likely: str
    redirects: str


class SidePages(msgspec.Struct, forbid_unknown_fields=True):
    addresses: list[tuple[str, str]]
    revision: str


class Urls(msgspec.Struct, forbid_unknown_fields=True):
    """Lists of regular expressions."""

    views: list[str]
    site_views: list[str]
    view_parameters: list[str]
    view_actions: list[str]
    logins: list[str]


class Platforms(msgspec.Struct, forbid_unknown_fields=True):
    markup: Markup
    urls: Urls
    drawn_icons: dict[str, str]
    versions: Versions
    lists: Lists
    side_pages: SidePages


@cache
def platforms() -> Platforms:
    return msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Platforms)
