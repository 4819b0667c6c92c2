"""Google Cloud Storage, through gcsfs."""

from http import HTTPStatus
from typing import Any

from gcsfs.retry import HttpError

from sitedex.object_storage.api import ErrorAnswer, ObjectInfo, Page


class Api:
    loggers = ("gcsfs",)

    def __init__(self, filesystem: Any, bucket: str) -> None:
        self._call = filesystem._call
        self._bucket = bucket

    async def page(self, prefix: str, token: str | None, size: int) -> Page:
        query = {"prefix": prefix, "pageToken": token, "maxResults": size}
        page = await self._call("GET", "b/{}/o", self._bucket, json_out=True, **query)
        return Page([each["name"] for each in page.get("items", [])], page.get("nextPageToken"))

    async def info(self, key: str) -> ObjectInfo:
        item = await self._call("GET", "b/{}/o/{}", self._bucket, key, json_out=True)
        return ObjectInfo(item["generation"], int(item["size"]))

    async def read(self, key: str, length: int) -> bytes:
        headers = {"Range": f"bytes=0-{length - 1}"}
        _, body = await self._call("GET", "b/{}/o/{}", self._bucket, key, alt="media", headers=headers)
        return bytes(body)

    def answer_in(self, error: Exception) -> ErrorAnswer | None:
        if isinstance(error, HttpError) and error.code:
            return ErrorAnswer(error.code)
        is_forbidden = isinstance(error, OSError) and str(error).startswith("Forbidden")  # gcsfs gives no other sign.
        return ErrorAnswer(HTTPStatus.FORBIDDEN) if is_forbidden else None
