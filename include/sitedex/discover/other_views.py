"""Recognises a page's other views, such as its history or a sorting. platforms.toml has their names."""

import re
from functools import cache
from urllib.parse import quote, unquote

from sitedex.discover.pagination import is_first_page_of
from sitedex.platforms import platforms

_FRONT_PAGE = re.compile(r"\w+://[^/]+/|.*/(?:index|default)\.\w+")


def is_other_view(url: str, found_on: str, depth: int) -> bool:
    """A parameter that many sites use counts only in a link from the page itself, which is then read anyway."""
    if _patterns().known.search(unquote(url)) or (depth > 1 and _patterns().site_views.search(url)):
        return True
    if "?" not in url or not found_on:
        return False
    (page, view), (linking_page, linking_view) = _split(url), _split(found_on)
    return not view <= linking_view and (page == linking_page or is_first_page_of(page, linking_page))


def without_view(url: str) -> str:
    """The URL without the part that makes it another view."""
    page = unquote(url)
    while found := _patterns().known.search(page) or _patterns().site_views.search(page):
        start, end = found.span(found.lastindex or 0)
        page = page[:start] + page[end:]
    return quote(_split(page)[0], safe="!$&'()*+,;=:@/?#[]")


def is_known_login(url: str) -> bool:
    return _patterns().logins.search(unquote(url)) is not None


def _split(url: str) -> tuple[str, set[str]]:
    """The page's own URL, and the pairs that choose a view of it."""
    address, _, query = url.partition("?")
    pairs = list(filter(None, re.split("[&;]", query)))
    view = {pair for pair in pairs if _patterns().pairs.fullmatch(unquote(pair))}
    if len(pairs) > 1 or not _FRONT_PAGE.fullmatch(address):
        view.update(filter(_patterns().actions.fullmatch, pairs))
    rest = "&".join(sorted(pair for pair in pairs if pair not in view))
    return f"{address}?{rest}" if rest else address, view


class _Patterns:
    def __init__(self) -> None:
        names = platforms().urls
        self.known = re.compile("|".join(names.views))
        self.site_views = re.compile("|".join(names.site_views))
        self.logins = re.compile("|".join(names.logins))
        self.actions = re.compile("|".join(names.view_actions))
        self.pairs = re.compile("|".join(names.view_parameters), re.IGNORECASE)


_patterns = cache(_Patterns)
