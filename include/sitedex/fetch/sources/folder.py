"""Answers a URL from a local folder, as a web server would, so that it takes the same path from there on."""

import mimetypes
import os
import stat
from http import HTTPStatus
from pathlib import Path

from urllib3 import HTTPHeaderDict

from sitedex import urls
from sitedex.fetch.classifier import Inspector
from sitedex.fetch.http.transport import Reply
from sitedex.fetch.result import Answer, Claim, Facts
from sitedex.inputs.folders import Folder
from sitedex.reasons import Reason, Rejected


def visit_file(folder: Folder, claim: Claim, inspector: Inspector) -> Answer:
    if folder.lacks_its_slash(claim.url):
        return Answer(facts=Facts(reason=Reason.MOVED, redirects=[f"{claim.url}/"]))
    answer = inspector.inspect(claim, claim.url, _reply(folder, claim, inspector.max_bytes(claim.role)))
    answer.facts.http_status = None
    if survey := answer.survey:
        if not folder.is_published:
            survey.bad_hrefs = {}  # Relative links lead to no web address, and the walk finds their files anyway.
        if survey.refresh and (target := urls.identify(survey.refresh.url)) != claim.url:
            answer.body, answer.facts.reason, answer.facts.redirects = None, Reason.MOVED, [target]
    return answer


def _reply(folder: Folder, claim: Claim, max_bytes: int) -> Reply:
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


def _read(path: Path, known_version: str | None, max_bytes: int) -> Reply:
    # Opening a named pipe must not wait, and a link put in place since the path was checked must not be followed.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK | os.O_NOFOLLOW)) as file:
        facts = os.fstat(file.fileno())
        if not stat.S_ISREG(facts.st_mode):
            raise Rejected(Reason.UNSUPPORTED_TYPE, "it is not a regular file")
        version = f"{facts.st_size}-{facts.st_mtime_ns}-{facts.st_ctime_ns}"
        headers = HTTPHeaderDict({"ETag": version, "Content-Type": mimetypes.guess_type(path.name)[0] or ""})
        if version == known_version:
            return Reply(HTTPStatus.NOT_MODIFIED, headers, b"", is_whole=False)
        unread = Reply(HTTPStatus.OK, headers, b"", is_whole=False)
        if facts.st_size > max_bytes or unread.is_media:
            return unread
        return Reply(HTTPStatus.OK, headers, file.read(facts.st_size), is_whole=True)
