"""Folders as sites: which URL a file has, and which file a URL means."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

FILE_SCHEME = "file://"
INDEX_PAGE = "index.html"
_LEFT_AS_THEY_ARE = "/!$&'()*+,;=:@"  # As in a normalised link, so that a link and its file get the same URL.


@dataclass(frozen=True)
class Folder:
    """What a local folder and a bucket share. Both URLs end in a slash."""

    own_url: str  # Such as file:///srv/docs/ or s3://drive/docs/.
    url: str  # Under which it is indexed: its own, or its public address.

    @property
    def is_published(self) -> bool:
        return self.url != self.own_url

    def holds(self, url: str) -> bool:
        return url.startswith(self.url)

    def url_of(self, own_url: str) -> str | None:
        """The URL under which the folder indexes a file's own URL. None if that lies outside."""
        return self._url_at(own_url.removeprefix(self.own_url)) if own_url.startswith(self.own_url) else None

    def _url_at(self, quoted_path: str) -> str:
        url = self.url + quoted_path
        return url.removesuffix(INDEX_PAGE) if self.is_published and url.endswith(f"/{INDEX_PAGE}") else url


@dataclass(frozen=True)
class LocalFolder(Folder):
    @cached_property
    def path(self) -> Path:
        return path_in(self.own_url)

    def file_urls(self, on_unlistable: Callable[[str, str | None], None]) -> Iterator[str]:
        """The URLs of all files. Symbolic links to folders are not followed: they could lead outside, or in a loop.

        `on_unlistable` gets the URL of each folder that is there, but cannot be listed, and the cause.
        """

        def on_error(error: OSError) -> None:
            if not isinstance(error, FileNotFoundError):
                on_unlistable(self.url + quoted(self._prefix_of(error.filename)), error.strerror)

        for parent, folders, files in os.walk(self.path, onerror=on_error):
            folders[:] = sorted(name for name in folders if not is_hidden(name))
            prefix = self._prefix_of(parent)
            for name in sorted(name for name in files if not is_hidden(name)):
                yield self._url_at(quoted(prefix + name))

    def path_of(self, url: str) -> Path | None:
        """The real path behind a URL that the folder holds. None if that is hidden, or lies outside."""
        relative = os.fsdecode(unquote_to_bytes(url.removeprefix(self.url).partition("?")[0]))
        if "\0" in relative:
            return None
        root = Path(os.path.realpath(self.path))
        path = Path(os.path.realpath(root / relative))
        if self.is_published and os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it raises nothing.
            path = Path(os.path.realpath(path / INDEX_PAGE))
        return path if path.is_relative_to(root) and not any(map(is_hidden, path.relative_to(root).parts)) else None

    def lacks_its_slash(self, url: str) -> bool:
        """Whether the URL names a folder without the final slash, which a web server would redirect."""
        path, with_slash = self.path_of(url), self.path_of(f"{url}/{INDEX_PAGE}")
        return (
            self.is_published and "?" not in url and not url.endswith("/") and path is not None and path == with_slash
        )

    def is_available(self) -> bool:
        """False for a missing or empty folder, which is how an unmounted share looks."""
        try:
            with os.scandir(self.path) as entries:
                return any(not is_hidden(entry.name) for entry in entries)
        except OSError:
            return False

    def _prefix_of(self, subfolder: str) -> str:
        return "".join(f"{part}/" for part in Path(subfolder).relative_to(self.path).parts)


def file_url(path: Path) -> str:
    return FILE_SCHEME + quoted(os.path.abspath(path))  # noqa: PTH100 - resolving links would need the folder mounted.


def path_in(text: str) -> Path:
    """The path that a user means by a file: URL or by a path."""
    if text.lower().startswith("file:"):
        return Path("/", os.fsdecode(unquote_to_bytes(text[len("file:") :].removeprefix("//localhost"))).lstrip("/"))
    return Path(os.path.expanduser(text))  # noqa: PTH111 - unlike Path.expanduser, it raises nothing.


def looks_local(text: str) -> bool:
    return text in (".", "..") or text.lower().startswith(("/", "./", "../", "~", "file:"))


def quoted(path: str | bytes) -> str:
    return quote(os.fsencode(path), safe=_LEFT_AS_THEY_ARE)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$"))  # The second is Office's lock on an open file.
