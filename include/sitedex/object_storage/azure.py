"""Azure Blob Storage and Data Lake Storage Gen2, through adlfs."""

from typing import Any

from azure.core.exceptions import HttpResponseError

from sitedex.object_storage.api import ErrorAnswer, ObjectInfo, Page

_NO_RETRY = {"retry_total": 0}  # The library's pauses add up to a minute, so a time-out would hide the cause.


class Api:
    loggers = "adlfs", "azure"

    def __init__(self, filesystem: Any, bucket: str) -> None:
        self._container = filesystem.service_client.get_container_client(bucket)

    async def page(self, prefix: str, token: str | None, size: int) -> Page:
        blobs = self._container.list_blobs(prefix or None, include=["metadata"], results_per_page=size, **_NO_RETRY)
        pages = blobs.by_page(token)
        objects = {blob.name: _info_of(blob) async for blob in await anext(pages) if not _is_a_folder(blob)}
        return Page(objects, pages.continuation_token)

    async def info(self, key: str) -> ObjectInfo:
        blob = await self._container.get_blob_client(key).get_blob_properties(**_NO_RETRY)
        if _is_a_folder(blob):
            raise FileNotFoundError
        return _info_of(blob)

    async def read(self, key: str, length: int) -> bytes:
        download = await self._container.download_blob(key, 0, length, decompress=False, **_NO_RETRY)
        return bytes(await download.readall())

    def answer_in(self, error: Exception) -> ErrorAnswer | None:
        if not (isinstance(error, HttpResponseError) and error.status_code):
            return None
        code = getattr(error, "error_code", None) or ""
        return ErrorAnswer(error.status_code, getattr(code, "value", code))


def _info_of(blob: Any) -> ObjectInfo:
    return ObjectInfo(blob.etag.strip('"'), blob.size)  # Only a listing gives the ETag without quotes.


def _is_a_folder(blob: Any) -> bool:
    """An account with a hierarchical namespace lists each folder as an empty blob."""
    return "hdi_isfolder" in map(str.lower, blob.metadata or ()) and not blob.size
