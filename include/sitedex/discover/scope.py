"""Which URLs belong to a site."""

import re

from sitedex import urls
from sitedex.config import Site
from sitedex.reasons import Reason


class Scope:
    def __init__(self, site: Site) -> None:
        self._folders = tuple(_either_spelling(urls.folder_of(url)) for url in site.entry_urls)
        self._include = [re.compile(pattern) for pattern in site.include]
        self._exclude = [re.compile(pattern) for pattern in site.exclude]

    def objection(self, url: str) -> Reason | None:
        if self.excludes(url):
            return Reason.EXCLUDED
        return None if self._holds(url) else Reason.OUT_OF_SCOPE

    def excludes(self, url: str) -> bool:
        return any(pattern.search(url) for pattern in self._exclude)

    def _holds(self, url: str) -> bool:
        if self._include:
            return any(pattern.search(url) for pattern in self._include)
        # The slash lets /docs stand for /docs/, to which servers redirect it.
        return (_either_spelling(url).partition("?")[0] + "/").startswith(self._folders)


def _either_spelling(url: str) -> str:
    """The same for http and https, and for a host and its www twin."""
    return url.partition("//")[2].removeprefix("www.")
