"""Which URLs belong to a site."""

import re
from collections.abc import Iterable, Mapping

from sitedex import urls
from sitedex.config import Site
from sitedex.file_types.formats import FORMATS
from sitedex.reasons import Reason
from sitedex.url_patterns import compiled

_SUFFIXES = {each.file_type for each in FORMATS.values()} - {"html"} | {"jpg", "tif", "mbox"}
_FILE_SUFFIX = re.compile(rf"\.(?:{'|'.join(sorted(_SUFFIXES))})$", re.IGNORECASE)


class Scope:
    """By default, the folders in which the start URLs land, and the files below the start URLs themselves.

    A start URL's landing is the end of its redirects.
    """

    def __init__(self, site: Site) -> None:
        self._site = site
        self._include = compiled(site.include)
        self._exclude = compiled(site.exclude)
        self._given = tuple(urls.twin_key(_given_folder(url)) for url in site.web_start_urls)
        self.set_landings({})

    def set_landings(self, landings: Mapping[str, str]) -> None:
        """`landings` maps each start URL that redirects to where it ends."""
        self.landings = landings
        on_the_web = (url for url in self._site.entry_urls if url.startswith(urls.WEB_SCHEMES))
        self.folders = _outermost(urls.twin_key(self.folder_of(url)) for url in on_the_web)

    def folder_of(self, start_url: str) -> str:
        return landing_folder(start_url, self.landings.get(start_url, start_url))

    def may_land(self, start_url: str, url: str) -> bool:
        """Whether the scope would move if the start URL redirected to this URL."""
        return not self._include and urls.share_a_host(start_url, url) and not self.excludes(url)

    def rejection_reason(self, url: str) -> Reason | None:
        if self.excludes(url):
            return Reason.EXCLUDED
        return None if self._includes(url) else Reason.OUT_OF_SCOPE

    def excludes(self, url: str) -> bool:
        return any(pattern.search(url) for pattern in self._exclude)

    def singles_out(self, url: str, plain_url: str) -> bool:
        """Whether a pattern of `include` matches the URL for the part that `plain_url` lacks."""
        return any(pattern.search(url) and not pattern.search(plain_url) for pattern in self._include)

    def is_on_a_start_host(self, url: str) -> bool:
        return any(urls.share_a_host(url, start_url) for start_url in self._site.web_start_urls)

    def _includes(self, url: str) -> bool:
        is_on_the_web = url.startswith(urls.WEB_SCHEMES)
        if not (is_on_the_web or self._site.folder_of(url)):
            return False  # No pattern reaches a file outside the site's folders.
        if self._include:
            return any(pattern.search(url) for pattern in self._include)
        if not is_on_the_web:
            return True
        # The added slash puts /docs in the scope /docs/, because servers redirect the first to the second.
        address = urls.twin_key(url).partition("?")[0]
        return (address + "/").startswith(self.folders) or (address.startswith(self._given) and is_a_file(url))


def is_a_file(url: str) -> bool:
    """Whether its path or its query ends in the suffix of a format that is no web page."""
    return bool(_FILE_SUFFIX.search(url.partition("?")[0]) or _FILE_SUFFIX.search(url))


def _given_folder(start_url: str) -> str:
    """What lies below the address: /docs/ for both /docs and /docs/index.html."""
    address = urls.without_route(start_url).partition("?")[0]
    return urls.folder_of(address) if "." in address.rpartition("/")[2] else address.removesuffix("/") + "/"


def landing_folder(start_url: str, landing: str) -> str:
    """The landing's folder. If a server redirects /docs/ to /docs, it is still /docs/, not the whole host."""
    path = urls.without_route(landing).partition("?")[0]
    has_lost_its_slash = landing != start_url and urls.folder_of(start_url).endswith(f"/{path.rpartition('/')[2]}/")
    return f"{path}/" if has_lost_its_slash and not path.endswith("/") else urls.folder_of(landing)


def _outermost(folders: Iterable[str]) -> tuple[str, ...]:
    kept: list[str] = []
    for folder in sorted(folders):
        if not (kept and folder.startswith(kept[-1])):
            kept.append(folder)
    return tuple(kept)
