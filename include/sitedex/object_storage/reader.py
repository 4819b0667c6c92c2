"""Reads one bucket, of any kind, and turns its library's errors into reasons."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from http import HTTPStatus
from importlib import import_module
from typing import Any, TypeVar

from fsspec.asyn import sync
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from sitedex.config import MAX_RETRY_DELAY, Site
from sitedex.inputs.buckets import Bucket, FilesystemFor
from sitedex.object_storage.api import ErrorAnswer, ObjectInfo, StoreApi
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line

Result = TypeVar("Result")

PAGE_SIZE = 1000
_ARCHIVED = "InvalidObjectState", "BlobArchived", "BlobBeingRehydrated"
_LONGEST_CODE = 60


class BucketReader:
    """Many threads may call it at once. Its methods raise Rejected."""

    def __init__(self, bucket: Bucket, site: Site, filesystem_for: FilesystemFor) -> None:
        self._bucket = bucket
        self._filesystem = filesystem_for(bucket.scheme, site.conn_id)
        module = import_module(f"sitedex.object_storage.{bucket.kind.module}")
        self._api: StoreApi = module.Api(self._filesystem, bucket.name)
        for name in self._api.loggers:
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._timeout = site.request_timeout
        self._retrying = Retrying(
            retry=retry_if_exception(_is_transient),
            stop=stop_after_attempt(site.fetch_retries + 1),
            wait=wait_exponential(site.fetch_retry_delay, MAX_RETRY_DELAY),
            reraise=True,
        )

    def objects(self, on_unlistable: Callable[[str, str | None], None]) -> Iterator[tuple[str, ObjectInfo]]:
        """Each with its URL. If the listing fails or is empty, `on_unlistable` gets the bucket's own URL."""
        try:
            yield from self._listing()
        except Rejected as rejection:
            on_unlistable(self._bucket.url, rejection.detail)

    def outage(self) -> str | None:
        """Why the bucket cannot be listed, or None if it can. It lists no further than the first object."""
        try:
            next(self._listing())
        except Rejected as rejection:
            return rejection.detail
        return None

    def info(self, key: str) -> ObjectInfo:
        return self._call(self._api.info, key)

    def read(self, key: str, length: int) -> bytes:
        return self._call(self._api.read, key, length)

    def _listing(self) -> Iterator[tuple[str, ObjectInfo]]:
        token, is_empty = None, True
        while True:
            page = self._retrying(self._call, self._api.page, self._bucket.prefix, token, PAGE_SIZE)
            for key, info in page.objects.items():
                if url := self._bucket.url_of_key(key):
                    is_empty = False
                    yield url, info
            if not page.next_token:
                break
            if page.next_token == token:
                raise Rejected(Reason.FOLDER_UNAVAILABLE, "its listing repeats a page")
            token = page.next_token
        if is_empty:
            raise Rejected(Reason.FOLDER_UNAVAILABLE, "it holds no object")

    def _call(self, request: Callable[..., Awaitable[Result]], *arguments: Any) -> Result:
        """An error's message is left out, because it may quote a key or a signed address."""
        try:
            result: Result = sync(self._filesystem.loop, request, *arguments, timeout=self._timeout)
        except TimeoutError:
            raise Rejected(Reason.TIMEOUT, "the store took too long to answer") from None
        except Exception as error:  # noqa: BLE001 - the libraries share no class of errors.
            if answer := self._api.answer_in(error):
                raise _rejection_for(answer) from None
            if isinstance(error, FileNotFoundError):
                raise _rejection_for(ErrorAnswer(HTTPStatus.NOT_FOUND)) from None
            raise Rejected(Reason.CONNECTION_ERROR, type(error).__name__) from None
        return result


def _rejection_for(answer: ErrorAnswer) -> Rejected:
    code = "" if answer.code.isdigit() else one_line(answer.code, _LONGEST_CODE)
    detail = f"HTTP {answer.status} {code}".strip()
    if answer.code in _ARCHIVED:
        return Rejected(Reason.ARCHIVED)
    if answer.status == HTTPStatus.NOT_FOUND:
        return Rejected(Reason.NOT_FOUND, detail)
    is_a_refusal = 300 <= answer.status < 500 and answer.status not in (408, 429)
    return Rejected(Reason.FILE_UNREADABLE if is_a_refusal else Reason.CONNECTION_ERROR, detail)


def _is_transient(error: BaseException) -> bool:
    return isinstance(error, Rejected) and error.reason in (Reason.CONNECTION_ERROR, Reason.TIMEOUT)
