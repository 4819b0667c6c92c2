"""Google Cloud Storage, through gcsfs."""

import inspect
import json
from functools import partial
from http import HTTPStatus
from typing import Any

from gcsfs.retry import HttpError

from sitedex.object_storage.api import ErrorAnswer, ObjectInfo, Page


class Api:
    loggers = ("gcsfs",)

    def __init__(self, filesystem: Any, bucket: str) -> None:
        # Without gcsfs's retries, whose pauses add up to over half a minute, so that a time-out would hide the cause.
        self._request = partial(inspect.unwrap(type(filesystem)._request), filesystem)
        self._bucket = bucket

    async def page(self, prefix: str, token: str | None, size: int) -> Page:
        page = json.loads(await self._get("b/{}/o", prefix=prefix, pageToken=token, maxResults=size))
        return Page({item["name"]: _info_of(item) for item in page.get("items", [])}, page.get("nextPageToken"))

    async def info(self, key: str) -> ObjectInfo:
        return _info_of(json.loads(await self._get("b/{}/o/{}", key)))

    async def read(self, key: str, length: int) -> bytes:
        return await self._get("b/{}/o/{}", key, alt="media", headers={"Range": f"bytes=0-{length - 1}"})

    def answer_in(self, error: Exception) -> ErrorAnswer | None:
        if isinstance(error, HttpError) and error.code:
            return ErrorAnswer(error.code)
        is_forbidden = isinstance(error, OSError) and str(error).startswith("Forbidden")  # gcsfs gives no other sign.
        return ErrorAnswer(HTTPStatus.FORBIDDEN) if is_forbidden else None

    async def _get(self, path: str, *key: str, **options: Any) -> bytes:
        *_, body = await self._request("GET", path, self._bucket, *key, **options)
        return bytes(body)


def _info_of(item: dict[str, Any]) -> ObjectInfo:
    return ObjectInfo(item["generation"], int(item["size"]))
