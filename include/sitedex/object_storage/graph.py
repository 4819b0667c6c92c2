"""A document library of SharePoint, or a OneDrive, through Microsoft Graph and msgraphfs."""

from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import quote

from sitedex.errors import UsageError
from sitedex.inputs.folders import is_hidden
from sitedex.object_storage.api import ErrorAnswer, ObjectInfo, Page


class _Unread(NamedTuple):
    prefix: str
    next_link: str | None = None  # None for the folder's first page.


class Api:
    """Graph lists one folder at a time, so a page's token holds what is left to list."""

    loggers = "authlib", "httpcore", "httpcore2", "httpx", "httpx2", "msgraphfs"

    def __init__(self, filesystem: Any, bucket: str) -> None:
        # Without it, msgraphfs searches for the site's name and takes the first result, which may be another site.
        if not filesystem.drive_id:
            raise UsageError("the Connection must name the document library: add drive_id to its extra")
        self._get = filesystem._msgraph_get
        self._root = f"{filesystem.drive_url}/root"

    async def page(self, prefix: str, token: list[_Unread] | None, size: int) -> Page:
        *unread, (folder, link) = token or [_Unread(prefix)]
        try:
            page = (await self._get(link or f"{self._address(folder)}/children?$top={size}")).json()
        except Exception as error:
            if link or folder == prefix or self.answer_in(error) != ErrorAnswer(HTTPStatus.NOT_FOUND):
                raise
            return Page({}, unread)  # The subfolder has been deleted meanwhile.
        if next_link := page.get("@odata.nextLink"):
            unread.append(_Unread(folder, next_link))
        items = [item for item in page["value"] if not is_hidden(item["name"])]
        unread += (_Unread(f"{folder}{item['name']}/") for item in items if "folder" in item)
        return Page({folder + item["name"]: _info_of(item) for item in items if "file" in item}, unread)

    async def info(self, key: str) -> ObjectInfo:
        item = (await self._get(self._address(key))).json()
        if "file" not in item:
            raise FileNotFoundError
        return _info_of(item)

    async def read(self, key: str, length: int) -> bytes:
        response = await self._get(f"{self._address(key)}/content", headers={"Range": f"bytes=0-{length - 1}"})
        return bytes(response.content)

    def answer_in(self, error: Exception) -> ErrorAnswer | None:
        # The error is of httpx or of httpx2, by Authlib's version. msgraphfs wraps only a 404 of the first.
        response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        return ErrorAnswer(response.status_code) if response else None

    def _address(self, key: str) -> str:
        return f"{self._root}:/{quote(key.rstrip('/'))}:" if key else self._root


def _info_of(item: dict[str, Any]) -> ObjectInfo:
    return ObjectInfo(item.get("cTag") or item["eTag"], item["size"])
