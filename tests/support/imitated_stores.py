"""Imitations of the stores' APIs on a `Website`: for the stores that have no local server, and for faults."""

import json
from hashlib import sha256
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from tests.support.stores import PASSWORD, s3_filesystem
from tests.support.website import Response

PAGE_SIZE = 2


class Imitation:
    """`fault` may answer a request in the store's place. It gets the kind of request, and its key or page."""

    name = "drive"

    def __init__(self, website):
        self.website = website
        self.objects = {}
        self.downloads = []
        self.fault = lambda kind, subject: None
        website.otherwise = self._answer

    def put(self, key, text):
        self.objects[key] = text.encode()

    def delete(self, key):
        del self.objects[key]

    def _answer(self, visit):
        url = urlsplit(visit.path)
        return self.answer(visit, url.path, dict(parse_qsl(url.query)))

    def page(self, entries, token, render):
        start = int(token or 0)
        end = start + PAGE_SIZE
        return self.fault("list", start // PAGE_SIZE) or render(entries[start:end], str(end) * (end < len(entries)))

    def keys(self, prefix):
        return sorted(key for key in self.objects if key.startswith(prefix))

    def info(self, key, render):
        if fault := self.fault("info", key):
            return fault
        return render(*self.version_and_size(key)) if key in self.objects else Response(status=404)

    def version_and_size(self, key):
        return sha256(self.objects[key]).hexdigest(), len(self.objects[key])

    def content(self, key, visit):
        if fault := self.fault("read", key):
            return fault
        self.downloads.append(key)
        return Response(self.objects[key][: int(visit.headers["Range"].partition("-")[2]) + 1], 206)


def as_json(**values):
    return Response(json.dumps(values), content_type="application/json")


def s3_error(status, code):
    return Response(f"<Error><Code>{code}</Code><Message>Signed with {PASSWORD}</Message></Error>", status)


class ImitatedS3(Imitation):
    scheme = "s3"

    def filesystem(self):
        return s3_filesystem(self.website.origin)

    def answer(self, visit, path, query):
        def listing(keys, token):
            entry = "<Contents><Key>{}</Key><ETag>{}</ETag><Size>{}</Size></Contents>"
            contents = "".join(entry.format(quote(key), *self.version_and_size(key)) for key in keys)
            rest = f"<IsTruncated>{str(bool(token)).lower()}</IsTruncated>"
            rest += f"<NextContinuationToken>{token}</NextContinuationToken><EncodingType>url</EncodingType>"
            return Response(f"<ListBucketResult>{contents}{rest}</ListBucketResult>")

        if "list-type" in query:
            return self.page(self.keys(query.get("prefix", "")), query.get("continuation-token"), listing)
        key = unquote(path.removeprefix("/drive/"))
        if visit.method == "HEAD":
            return self.info(key, lambda version, size: Response([], 200, {"ETag": version, "Content-Length": size}))
        return self.content(key, visit)


class ImitatedGcs(Imitation):
    scheme = "gs"

    def filesystem(self):
        from gcsfs import GCSFileSystem  # The class that the provider makes, which is not that of gcsfs.core.
        from google.oauth2.credentials import Credentials

        return GCSFileSystem("test", token=Credentials(PASSWORD), endpoint_url=self.website.origin)

    def answer(self, visit, path, query):
        def item(version, size):
            return {"generation": version, "size": str(size)}

        def listing(keys, token):
            items = [{"name": key, **item(*self.version_and_size(key))} for key in keys]
            return as_json(items=items, **({"nextPageToken": token} if token else {}))

        if path == "/storage/v1/b/drive/o":
            return self.page(self.keys(query.get("prefix", "")), query.get("pageToken"), listing)
        key = unquote(path.removeprefix("/storage/v1/b/drive/o/"))
        if query.get("alt") == "media":
            return self.content(key, visit)
        return self.info(key, lambda *info: as_json(**item(*info)))


class ImitatedGraph(Imitation):
    scheme = "sharepoint"

    def filesystem(self, drive_id="drive"):
        from msgraphfs import MSGDriveFS

        login = {"client_id": "reader", "client_secret": PASSWORD, "token_endpoint": self.website.url("/token")}
        filesystem = MSGDriveFS(drive_id, oauth2_client_params=login)
        filesystem.drive_url = self.website.url("/drive")
        return filesystem

    def answer(self, visit, path, query):
        def file(version, size):
            return {"file": {}, "cTag": version, "size": size}

        def listing(items, token):
            link = {"@odata.nextLink": self.website.url(f"{path}?page={token}")} if token else {}
            return as_json(value=items, **link)

        if path == "/token":
            return as_json(access_token=PASSWORD, token_type="Bearer", expires_in=3600)
        if path == "/download":
            return self.content(query["key"], visit)
        key, _, action = map(unquote, path.removeprefix("/drive/root:/").partition(":"))
        if action == "/content":
            return Response(status=302, headers={"Location": f"/download?key={quote(key)}&tempauth={PASSWORD}"})
        names = dict.fromkeys(each.removeprefix(f"{key}/").partition("/")[:2] for each in self.keys(f"{key}/"))
        if action == "/children":
            items = [
                {"name": name} | ({"folder": {}} if slash else file(*self.version_and_size(f"{key}/{name}")))
                for name, slash in names
            ]
            return self.page(items, query.get("page"), listing) if items else Response(status=404)
        if names:
            return as_json(folder={}, eTag="folder", size=1)
        return self.info(key, lambda *info: as_json(**file(*info)))
