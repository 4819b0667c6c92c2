"""Which URLs belong to a site."""

import re

from sitedex import urls
from sitedex.config import Site
from sitedex.inputs.folders import FILE_SCHEME
from sitedex.reasons import Reason


class Scope:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._folders = tuple(urls.twin_key(urls.folder_of(url)) for url in site.entry_urls)
        self._include = [re.compile(pattern) for pattern in site.include]
        self._exclude = [re.compile(pattern) for pattern in site.exclude]

    def rejection_reason(self, url: str) -> Reason | None:
        if self.excludes(url):
            return Reason.EXCLUDED
        return None if self._includes(url) else Reason.OUT_OF_SCOPE

    def excludes(self, url: str) -> bool:
        return any(pattern.search(url) for pattern in self._exclude)

    def is_on_a_start_host(self, url: str) -> bool:
        return any(_host_of(url) == _host_of(start_url) for start_url in self._site.web_start_urls)

    def _includes(self, url: str) -> bool:
        if url.startswith(FILE_SCHEME) and not self._site.folder_of(url):
            return False  # No pattern reaches a file outside the site's folders.
        if self._include:
            return any(pattern.search(url) for pattern in self._include)
        # The added slash puts /docs in the scope /docs/, because servers redirect the first to the second.
        return (urls.twin_key(url).partition("?")[0] + "/").startswith(self._folders)


def _host_of(url: str) -> str:
    return urls.twin_key(url).partition("/")[0]
