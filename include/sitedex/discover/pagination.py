"""Gives all pages of a list the depth of its first page, as long as they bring new items or new text.

A page that brings neither is barren. After MAX_BARREN_PAGES barren pages in a row, each of them adds one to the depth,
so that max_depth ends an endless list.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from sitedex import urls
from sitedex.document import Link

MAX_BARREN_PAGES = 40

_PAGE = r"page|pg|seite|pagina|strona"
_PAGE_PAIR = re.compile(
    rf"(?:[\w.%-]*?(?:{_PAGE})(?:d|[_-]?(?:no|nr|num|number|index))?(?:%5D)?|pn?|(start|offset|skip|from))=(\d{{1,9}})",
    re.IGNORECASE,
)
_PAGE_IN_PATH = re.compile(rf"(?:[/_-](?:{_PAGE})[/_-]?|/p/)(\d{{1,9}})$", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:/|/index[_-]?|(?<=list)[_-]?)(\d{1,5})$")
_PATH_ENDING = re.compile(r"(?:/index)?\.[a-z]{3,5}$|/$")
_DATE = re.compile(r"[12]\d{3}(?:[-/]\d\d?){1,2}/?(?:$|[&?.])|[?&](?:\w*year|yr|y)=\d{4}", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")
_LAST_DAY = 31
_CALENDAR_WORD = re.compile(
    r"[ck]alend|agenda|(?<![a-z])(?:cal|events?|year|month|week|day|date)(?![a-z])", re.IGNORECASE
)
_LEAST_NEW_TEXT = 100  # Bytes.
_SENTENCES_REMEMBERED = 200_000


class NextPage(NamedTuple):
    ahead: int = 1  # By how many pages.
    is_a_guess: bool = False  # True for a bare number, which could also be an id.


class DepthStep(NamedTuple):
    """The depth that a link adds, and its target's count of barren pages in a row."""

    depth: int = 1
    barren_pages: int = 0


class _Position(NamedTuple):
    list_key: tuple[str, ...]  # The URL without its page number.
    number: int = 0
    is_offset: bool = False
    is_a_guess: bool = False


class TextSoFar:
    """The sentences of the numbered pages that a worker has read."""

    def __init__(self) -> None:
        self._seen: set[int] = set()

    def grows_by(self, sentences: Mapping[int, int]) -> bool:
        """The first page never counts, because nothing yet tells its text from the site's template."""
        if len(self._seen) > _SENTENCES_REMEMBERED:
            self._seen.clear()
        new = sum(size for sentence, size in sentences.items() if sentence not in self._seen) if self._seen else 0
        self._seen.update(sentences)
        return new >= _LEAST_NEW_TEXT


def may_continue_a_text(next_url: str) -> bool:
    """Whether it is numbered, and no calendar's page. Events that recur give a calendar text without end."""
    target = unquote(next_url.removeprefix(urls.origin_of(next_url)))
    if _CALENDAR_WORD.search(target):
        return False
    return _has_a_page_number(next_url) or bool(_NUMBER.search(target) and not _DATE.search(target))


def next_pages(url: str, links: Iterable[Link]) -> dict[str, NextPage]:
    """The links with rel=next, and those to the same URL with a higher page number."""
    here, as_first_page = _position(url), _position(url, may_be_numbered=False)
    stem = "".join(here.list_key[:2])  # The origin and the path with which all pages of its list begin.
    found = {}
    for link in links:
        if not (link.is_next or link.url.startswith(stem)):
            continue
        there = _position(link.url)
        # A number in the URL of a list's first page, as in /forum/7 or ?p=7, is no page number.
        start = here if there.list_key == here.list_key else as_first_page
        ahead = there.number - start.number if there.list_key == start.list_key and not link.is_asset else 0
        if link.is_next:
            found[link.url] = NextPage()
        elif ahead > 0 and not there.is_a_guess:
            found[link.url] = NextPage(1 if there.is_offset else ahead)
        elif ahead > 0 and there.number == max(start.number, 1) + 1:
            found[link.url] = NextPage(is_a_guess=True)
    return found


def is_first_page_of(url: str, later_url: str) -> bool:
    first, later = _position(url), _position(later_url)
    return first.list_key == later.list_key and first.number <= 1 and not (first.is_a_guess or later.is_a_guess)


def step_to(next_page: NextPage, barren_pages: int, *, brings_something_new: bool) -> DepthStep:
    """`barren_pages` counts the barren pages in a row that came before the linking page."""
    if brings_something_new:
        return DepthStep(depth=0)
    if next_page.is_a_guess:
        return DepthStep()
    count = min(barren_pages + next_page.ahead, MAX_BARREN_PAGES + 1)
    if count <= MAX_BARREN_PAGES:
        return DepthStep(0, count)
    return DepthStep(1 if barren_pages > MAX_BARREN_PAGES else barren_pages + 1, count)


def items_among(link_urls: Iterable[str], url: str, next_url: str) -> list[str]:
    """The links to a list's items. It leaves out links to other list pages, print views and calendar days."""
    shapes = {_NUMBER.sub("0", url), _NUMBER.sub("0", next_url)}
    own_numbers = set(_numbers_in(url) + _numbers_in(next_url))
    may_be_a_calendar = not _has_a_page_number(next_url)
    path, _, query = unquote(url.removeprefix(urls.origin_of(url))).partition("?")
    marks = [part for part in query.split("&") if _NUMBER.search(part)] or ([path] if _NUMBER.search(path) else [])
    patterns = [re.compile(rf"{re.escape(mark)}(?!(?<=\d)\d)") for mark in marks]

    def is_item(link: str) -> bool:
        if _NUMBER.sub("0", link) in shapes or (may_be_a_calendar and _DATE.search(unquote(link))):
            return False
        has_an_id = any(number > _LAST_DAY for number in set(_numbers_in(link)) - own_numbers)
        names_this_page = patterns and all(pattern.search(unquote(link)) for pattern in patterns)
        return has_an_id or not (names_this_page or _has_a_page_number(link))

    return list(filter(is_item, link_urls))


def _numbers_in(url: str) -> list[int]:
    return [int(digits) for digits in _NUMBER.findall(unquote(url.removeprefix(urls.origin_of(url))))]


def _has_a_page_number(url: str) -> bool:
    position = _position(url)
    return position.number > 0 and not position.is_a_guess


@lru_cache(maxsize=10_000)
def _position(url: str, *, may_be_numbered: bool = True) -> _Position:
    address, _, query = url.partition("?")
    origin = urls.origin_of(address)
    path = _PATH_ENDING.sub("", address.removeprefix(origin))
    pairs = sorted(filter(None, query.split("&")))
    if not may_be_numbered:
        return _Position((origin, path, *pairs))
    # Of ?p=7&page=2, the longer name is the page number.
    if matches := list(filter(None, map(_PAGE_PAIR.fullmatch, pairs))):
        pair = max(matches, key=lambda match: match.start(2))
        pairs.remove(pair[0])
        return _Position((origin, path, *pairs), int(pair[2]), is_offset=bool(pair[1]))
    if number := _PAGE_IN_PATH.search(path) or _BARE_NUMBER.search(path):
        list_key = origin, path[: number.start()], *pairs
        return _Position(list_key, int(number[1]), is_a_guess=number.re is _BARE_NUMBER)
    return _Position((origin, path, *pairs))
