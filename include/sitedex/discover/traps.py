"""Rules that recognise an endless series of URLs. Each sees a URL and the page that links to it."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime

MAX_REPEATS = 3
MAX_GROWING_PAIRS = 6
CALENDAR_YEARS_AHEAD = 3

_YEAR_OF_A_DATE = re.compile(
    r"(?<![\w.-])(2[01]\d\d)[-/](?:0?[1-9]|1[0-2])(?!\w)|[?&;](?:\w*year|yr|y)=(2[01]\d\d)(?!\d)", re.IGNORECASE
)
_NUMBER = re.compile(r"\d+")


def repeats_itself(url: str, found_on: str) -> bool:
    """/a/b/a/b/a/b/a/b from a relative link on a server that answers any path, or ?x=1&x=1&x=1&x=1."""
    path, _, query = url.partition("?")
    return any(
        len(parts) > MAX_REPEATS and max(Counter(filter(None, parts)).values(), default=0) > MAX_REPEATS
        for parts in (path.split("/")[3:], query.split("&"))
    )


def grows_its_query(url: str, found_on: str) -> bool:
    """Filter links, each of which adds one more parameter to the page's own query."""
    path, _, query = url.partition("?")
    earlier_path, _, earlier_query = found_on.partition("?")
    if path != earlier_path or query.count("&") < MAX_GROWING_PAIRS:
        return False
    return set(earlier_query.split("&")) < set(query.split("&")) and bool(earlier_query)


def wraps_itself(url: str, found_on: str) -> bool:
    """?return=… links, in which the previous address is percent-encoded once more on every page."""
    return "%" + "25" * MAX_REPEATS in url


def steps_into_the_far_future(url: str, found_on: str) -> bool:
    """A calendar's "next" link: from one date to another in a URL of the same shape."""
    date = _YEAR_OF_A_DATE.search(url)
    if date is None or int(date[1] or date[2]) <= datetime.now(UTC).year + CALENDAR_YEARS_AHEAD:
        return False
    return _NUMBER.sub("0", url) == _NUMBER.sub("0", found_on)


RULES: tuple[Callable[[str, str], bool], ...] = (
    repeats_itself,
    grows_its_query,
    wraps_itself,
    steps_into_the_far_future,
)


def is_trap(url: str, found_on: str) -> bool:
    return any(rule(url, found_on) for rule in RULES)
