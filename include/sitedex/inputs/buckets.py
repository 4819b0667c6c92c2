"""Prefixes in object storage as sites: which URL an object has, and which object a URL means."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from sitedex.errors import UsageError
from sitedex.inputs.folders import INDEX_PAGE, Folder, is_hidden, quoted

FilesystemFor = Callable[[str, str | None], Any]  # Gives fsspec's filesystem for a scheme and a Connection's id.


class StoreKind(NamedTuple):
    module: str  # In object_storage/.
    extra: str
    provider: str
    schemes: tuple[str, ...]  # Those that the provider registers with Airflow.


_KINDS = (
    StoreKind("s3", "s3", "apache-airflow-providers-amazon[s3fs]", ("s3", "s3a", "s3n")),
    StoreKind("gcs", "gcs", "apache-airflow-providers-google", ("gs", "gcs")),
    StoreKind("azure", "azure", "apache-airflow-providers-microsoft-azure", ("abfs", "abfss", "adl")),
    StoreKind(
        "graph", "sharepoint", "apache-airflow-providers-microsoft-azure", ("sharepoint", "onedrive", "msgraph", "msgd")
    ),
)
STORE_KINDS = {scheme: kind for kind in _KINDS for scheme in kind.schemes}


@dataclass(frozen=True)
class Bucket(Folder):
    """The objects below one prefix."""

    @property
    def scheme(self) -> str:
        return self.own_url.partition(":")[0]

    @property
    def kind(self) -> StoreKind:
        return STORE_KINDS[self.scheme]

    @property
    def name(self) -> str:
        return self.own_url.split("/", 3)[2]

    @property
    def prefix(self) -> str:
        """Empty, or it ends in a slash."""
        return unquote(self.own_url.split("/", 3)[3])

    def url_of_key(self, key: str) -> str | None:
        """None for a hidden object, and for the empty one by which a console marks a folder."""
        path = key.removeprefix(self.prefix)
        return self._url_at(quoted(path.encode())) if _is_shown(path) and path and not path.endswith("/") else None

    def key_of(self, url: str) -> str | None:
        """The key behind a URL that the bucket holds. None if that is hidden, or could lie outside."""
        path = unquote(url.removeprefix(self.url).partition("?")[0])
        if self.is_published and (not path or path.endswith("/")):
            path += INDEX_PAGE
        return self.prefix + path if _is_shown(path) else None


def names_a_store(text: str) -> bool:
    scheme, mark, _ = text.partition("://")
    return bool(mark) and scheme.lower() in STORE_KINDS


def object_url(text: str) -> str:
    """The normal form of a store's URL. Its key may be given as it is, or percent-encoded."""
    scheme, _, rest = text.partition("://")
    name, _, key = rest.partition("/")
    if not re.fullmatch(r"\w[\w.$-]*|\$\w+", name, re.ASCII):  # The text is not quoted, since it may hold a key.
        raise ValueError(f"{scheme}:// is followed by a bucket's name alone; the account and its keys go in conn_id")
    return f"{scheme.lower()}://{name}/{quoted(unquote_to_bytes(key))}"


def no_filesystem(scheme: str, conn_id: str | None) -> Any:
    """For a caller that has no Airflow."""
    raise UsageError(f"only Airflow can open {scheme}://")


def _is_shown(path: str) -> bool:
    """Azure and SharePoint also read a backslash as a slash, so a\\..\\.. could lead out of the prefix."""
    return not any(map(is_hidden, path.split("/"))) and ".." not in re.split(r"[/\\]", path)
