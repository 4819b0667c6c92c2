"""Answers a URL from a local folder, as a web server would, so that it takes the same path from there on."""

import mimetypes
import os
import stat
from http import HTTPStatus
from pathlib import Path

from urllib3 import HTTPHeaderDict

from sitedex import urls
from sitedex.fetch.classifier import ResponseClassifier
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim, FetchResult, ResponseInfo
from sitedex.inputs.folders import Folder
from sitedex.reasons import Reason, Rejected


def fetch_file(folder: Folder, claim: Claim, classifier: ResponseClassifier) -> FetchResult:
    if folder.lacks_its_slash(claim.url):
        return FetchResult(info=ResponseInfo(reason=Reason.MOVED, redirects=[f"{claim.url}/"]))
    result = classifier.classify(claim, claim.url, _response(folder, claim, classifier.max_bytes(claim.role)))
    result.info.http_status = None
    if scan := result.scan:
        if not folder.is_published:
            scan.bad_hrefs = {}  # Relative links lead to no web address, and the walk finds their files anyway.
        if scan.refresh and (target := urls.identify(scan.refresh.url)) != claim.url:
            result.body, result.info.reason, result.info.redirects = None, Reason.MOVED, [target]
    return result


def _response(folder: Folder, claim: Claim, max_bytes: int) -> Response:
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
    # Opening a named pipe must not wait, and a link put in place since the path was checked must not be followed.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK | os.O_NOFOLLOW)) as file:
        file_stat = os.fstat(file.fileno())
        if not stat.S_ISREG(file_stat.st_mode):
            raise Rejected(Reason.UNSUPPORTED_TYPE, "it is not a regular file")
        version = f"{file_stat.st_size}-{file_stat.st_mtime_ns}-{file_stat.st_ctime_ns}"
        headers = HTTPHeaderDict({"ETag": version, "Content-Type": mimetypes.guess_type(path.name)[0] or ""})
        if version == known_version:
            return Response(HTTPStatus.NOT_MODIFIED, headers, b"", is_whole=False)
        unread = Response(HTTPStatus.OK, headers, b"", is_whole=False)
        if file_stat.st_size > max_bytes or unread.is_media:
            return unread
        return Response(HTTPStatus.OK, headers, file.read(file_stat.st_size), is_whole=True)
