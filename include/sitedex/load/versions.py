"""Finds the versions that a URL names, and tells which is the newest."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from sitedex.platforms import platforms

_NAMES = platforms().versions
_NUMBER = r"(?:v\d{1,9}|v?\d{1,9}(?=\.[\dx]))(?:\.\d{1,9})*(?:\.x)?(?:[-.]?(?:a|b|rc|alpha|beta|dev|pre)\.?\d{0,9})?"
_NAME = "|".join(map(re.escape, [*_NAMES.current, *_NAMES.unreleased]))
_VERSION = re.compile(
    rf"(?<=/)(?:{_NAME}|\d\d?|20\d\d)(?=/.)"  # A folder.
    rf"|(?<==)(?:{_NAME})(?=&|$)"
    rf"|(?:(?<=[-_/=])|(?<=%20)){_NUMBER}(?=[-_/&]|%20|\.[a-z]|$)",
    re.IGNORECASE,
)
_PAGE_BELOW = re.compile(r"/(?!index\.\w+$)[^?]")

Age = tuple[float, ...]  # The newest is the lowest.
UNVERSIONED: Age = (0,)  # Many manuals keep the current version at an address that names none.


class Version(NamedTuple):
    """A part of a URL that may be a version."""

    before: str
    name: str  # In lower case.
    after: str

    @property
    def is_plain(self) -> bool:
        """A folder such as 1.9 or v2, with pages in it. /releases/1.9 or /chapter/2/intro may be another text."""
        return self.before.endswith("/") and bool(re.fullmatch(_NUMBER, self.name) and _PAGE_BELOW.match(self.after))

    @property
    def age(self) -> Age:
        if self.name in _NAMES.current:
            return 1, _NAMES.current.index(self.name)
        if self.name in _NAMES.unreleased:
            return 4, _NAMES.unreleased.index(self.name)
        release, *preview = re.split(r"[a-w]+", self.name.removeprefix("v"))
        numbers = [-math.inf if part == "x" else -int(part) for part in re.findall(r"\d+|x", release)]
        return 3 if preview else 2, *numbers, 1, *(-int(part) for part in re.findall(r"\d+", "".join(preview)))

    @property
    def spellings(self) -> list[str]:
        """How a query may name it. "Next" and the 2 of v2 mostly mean something else."""
        if self.name.isalpha():
            return []
        number = self.name.removeprefix("v")
        return sorted({self.name, f"v{number}", f"v{number.removesuffix('.x')}", *[number] * ("." in number)})


def versions_in(url: str) -> Iterator[Version]:
    path_start = url.find("/", url.find("//") + 2)
    for found in _VERSION.finditer(url, path_start if path_start >= 0 else len(url)):
        yield Version(url[: found.start()], found[0].lower(), url[found.end() :])


def age_of(url: str) -> Age:
    """For URLs that are known to have the same text."""
    return next((each.age for each in versions_in(url) if not each.name.isdigit()), UNVERSIONED)
