"""Reads a URL from a local folder, and responds as a web server would."""

import os
import stat
from functools import partial
from pathlib import Path

from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim
from sitedex.fetch.sources.files import file_response
from sitedex.inputs.folders import LocalFolder
from sitedex.reasons import Reason, Rejected


class FolderSource:
    is_remote = False

    def __init__(self, folder: LocalFolder) -> None:
        self._folder = folder

    def get(self, claim: Claim, chain: RedirectChain, max_bytes: int) -> Response | None:
        if not chain.has_moved and self._folder.lacks_its_slash(chain.url):
            chain.follow(f"{chain.url}/", is_permanent=True)
        # The target of a redirect may lie outside this folder.
        return None if chain.has_moved else _response(self._folder, claim, max_bytes)


def _response(folder: LocalFolder, claim: Claim, max_bytes: int) -> Response:
    path = folder.path_of(claim.url)
    if path is None:
        raise Rejected(Reason.OUT_OF_SCOPE, "it is hidden, or links out of the folder")
    try:
        return _read(path, claim.etag, max_bytes)
    except OSError as error:
        if not folder.is_available():
            raise Rejected(Reason.FOLDER_UNAVAILABLE, str(folder.path)) from None
        if not isinstance(error, FileNotFoundError | NotADirectoryError | IsADirectoryError):
            raise Rejected(Reason.FILE_UNREADABLE, error.strerror) from None
        raise Rejected(Reason.LISTING if claim.url == folder.url else Reason.NOT_FOUND) from None


def _read(path: Path, known_version: str | None, max_bytes: int) -> Response:
    # O_NONBLOCK: a named pipe must not block. O_NOFOLLOW: the file may have become a symlink since it was checked.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK | os.O_NOFOLLOW)) as file:
        file_stat = os.fstat(file.fileno())
        if not stat.S_ISREG(file_stat.st_mode):
            raise Rejected(Reason.UNSUPPORTED_TYPE, "it is not a regular file")
        version = f"{file_stat.st_size}-{file_stat.st_mtime_ns}-{file_stat.st_ctime_ns}"
        size = file_stat.st_size
        return file_response(path.name, size, version, partial(file.read, size), known_version, max_bytes)
