"""The response for a file, whether it lies in a folder or in a bucket."""

import mimetypes
from collections.abc import Callable
from http import HTTPStatus

from urllib3 import HTTPHeaderDict

from sitedex.fetch.http.transport import Response


def file_response(
    name: str, size: int, version: str, read: Callable[[], bytes], known_version: str | None, max_bytes: int
) -> Response:
    """Reads the file only if its version is new, and it is neither too large nor sound or video."""
    headers = HTTPHeaderDict({"ETag": version, "Content-Type": mimetypes.guess_type(name)[0] or ""})
    headers["Content-Length"] = str(size)
    if version == known_version:
        return Response(HTTPStatus.NOT_MODIFIED, headers, b"", is_whole=False)
    unread = Response(HTTPStatus.OK, headers, b"", is_whole=False)
    if size > max_bytes or unread.is_media:
        return unread
    body = read() if size else b""
    return unread if len(body) > max_bytes else Response(HTTPStatus.OK, headers, body, is_whole=True)
