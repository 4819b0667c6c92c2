"""The URLs and folders that a command is given as a site's start."""

from sitedex.errors import UsageError
from sitedex.inputs.folders import FILE_SCHEME, path_in
from sitedex.job import checked_urls
from sitedex.validators import start_url


def start_urls_of(targets: list[str]) -> tuple[str, ...]:
    start_urls = checked_urls(targets, start_url)
    for url in start_urls:
        if url.startswith(FILE_SCHEME) and not path_in(url).is_dir():
            raise UsageError(f"there is no folder {path_in(url)}")
    return start_urls
