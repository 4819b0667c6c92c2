"""What every kind of store must offer."""

from typing import Any, NamedTuple, Protocol


class ObjectInfo(NamedTuple):
    version: str  # It changes with the content. A listing and `info` must spell it alike.
    size: int


class Page(NamedTuple):
    objects: dict[str, ObjectInfo]  # By key.
    next_token: Any  # False on the last page.


class ErrorAnswer(NamedTuple):
    status: int
    code: str = ""  # The store's name for the error, such as AccessDenied.


class StoreApi(Protocol):
    """One bucket. The methods raise the errors of their library, or FileNotFoundError."""

    loggers: tuple[str, ...]  # Of the libraries that would log each request, with its signature.

    async def page(self, prefix: str, token: Any, size: int) -> Page:
        """Up to `size` objects whose keys begin with the prefix, at any depth. The first page's token is None."""

    async def info(self, key: str) -> ObjectInfo: ...

    async def read(self, key: str, length: int) -> bytes:
        """The object's first bytes. It must not be empty."""

    def answer_in(self, error: Exception) -> ErrorAnswer | None:
        """None if the store gave no answer."""
