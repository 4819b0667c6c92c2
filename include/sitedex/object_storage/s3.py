"""Amazon S3 and the stores that speak its protocol, through s3fs."""

from typing import Any

from botocore.exceptions import ClientError

from sitedex.object_storage.api import ErrorAnswer, ObjectInfo, Page


class Api:
    loggers = "aiobotocore", "botocore", "s3fs"

    def __init__(self, filesystem: Any, bucket: str) -> None:
        self._call = filesystem._call_s3
        self._bucket = bucket

    async def page(self, prefix: str, token: str | None, size: int) -> Page:
        continuation = {"ContinuationToken": token} if token else {}
        page = await self._call("list_objects_v2", Bucket=self._bucket, Prefix=prefix, MaxKeys=size, **continuation)
        objects = {each["Key"]: _info_of(each, each["Size"]) for each in page.get("Contents", [])}
        return Page(objects, page["IsTruncated"] and page["NextContinuationToken"])

    async def info(self, key: str) -> ObjectInfo:
        try:
            head = await self._call("head_object", Bucket=self._bucket, Key=key)
        except PermissionError:
            # S3 answers 403 for a missing object too, unless the reader may list the whole bucket.
            if key in (await self.page(key, None, 1)).objects:
                raise
            raise FileNotFoundError from None
        return _info_of(head, head["ContentLength"])

    async def read(self, key: str, length: int) -> bytes:
        response = await self._call("get_object", Bucket=self._bucket, Key=key, Range=f"bytes=0-{length - 1}")
        try:
            return bytes(await response["Body"].read())
        finally:
            response["Body"].close()

    def answer_in(self, error: Exception) -> ErrorAnswer | None:
        if not isinstance(error.__cause__, ClientError):  # s3fs wraps it in an OSError.
            return None
        response = error.__cause__.response
        return ErrorAnswer(response["ResponseMetadata"]["HTTPStatusCode"], response["Error"].get("Code") or "")


def _info_of(item: dict[str, Any], size: int) -> ObjectInfo:
    return ObjectInfo(item.get("ETag") or f"{size}-{int(item['LastModified'].timestamp())}", size)
