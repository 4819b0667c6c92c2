"""Reads a URL from object storage, and responds as a web server would."""

from functools import partial

from cachetools.func import ttl_cache

from sitedex.fetch.http.redirects import RedirectChain
from sitedex.fetch.http.transport import Response
from sitedex.fetch.result import Claim
from sitedex.fetch.sources.files import file_response
from sitedex.inputs.buckets import Bucket
from sitedex.inputs.folders import INDEX_PAGE
from sitedex.job import Assignment
from sitedex.object_storage.api import ObjectInfo
from sitedex.object_storage.reader import BucketReader
from sitedex.reasons import Reason, Rejected

_SECONDS_BETWEEN_CHECKS = 30


class BucketSource:
    is_remote = False

    def __init__(self, bucket: Bucket, run: Assignment) -> None:
        self._bucket = bucket
        self._reader = BucketReader(bucket, run.site, run.filesystem_for)
        self._outage = ttl_cache(1, _SECONDS_BETWEEN_CHECKS)(self._reader.outage)

    def get(self, claim: Claim, chain: RedirectChain, max_bytes: int) -> Response | None:
        if chain.has_moved:  # The target of a redirect may lie outside this bucket.
            return None
        key = self._bucket.key_of(claim.url)
        if key is None:
            raise Rejected(Reason.OUT_OF_SCOPE, "it is hidden")
        if info := _as_listed(claim) or self._info(key):
            read = partial(self._read, claim, key, max_bytes + 1)  # It may have grown meanwhile.
            return file_response(key.rpartition("/")[2], info.size, info.version, read, claim.etag, max_bytes)
        if not self._lacks_its_slash(claim.url, key):
            raise Rejected(Reason.LISTING if claim.url == self._bucket.url else Reason.NOT_FOUND)
        chain.follow(f"{claim.url}/", is_permanent=True)
        return None

    def _read(self, claim: Claim, key: str, length: int) -> bytes:
        self._check_the_store()
        try:
            return self._reader.read(key, length)
        except Rejected as rejection:
            if rejection.reason is Reason.ARCHIVED and claim.is_replaced and claim.has_document:
                raise Rejected(Reason.OUTDATED) from None
            raise

    def _info(self, key: str) -> ObjectInfo | None:
        self._check_the_store()
        try:
            return self._reader.info(key) if key and not key.endswith("/") else None
        except Rejected as rejection:
            if rejection.reason is Reason.NOT_FOUND:
                return None
            raise

    def _check_the_store(self) -> None:
        """Otherwise each object of a missing bucket would seem deleted, and each of a dead store would wait for it."""
        if outage := self._outage():
            raise Rejected(Reason.FOLDER_UNAVAILABLE, outage)

    def _lacks_its_slash(self, url: str, key: str) -> bool:
        may_be_a_folder = self._bucket.is_published and "?" not in url and not url.endswith("/")
        return may_be_a_folder and self._info(f"{key}/{INDEX_PAGE}") is not None


def _as_listed(claim: Claim) -> ObjectInfo | None:
    return ObjectInfo(claim.listed_version, claim.listed_size or 0) if claim.listed_version else None
