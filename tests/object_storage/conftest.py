from dataclasses import replace

import pytest

from tests.support import imitated_stores
from tests.support.index import Index

IMITATIONS = {
    "imitated S3": imitated_stores.ImitatedS3,
    "imitated GCS": imitated_stores.ImitatedGcs,
    "imitated Graph": imitated_stores.ImitatedGraph,
}


class StoreIndex(Index):
    """Its site is the prefix docs/ of a store. URLs are told as paths below that."""

    def __init__(self, engine, website, store):
        super().__init__(engine, website)
        self.filesystem = store.filesystem()
        self.start_url = f"{store.scheme}://{store.name}/docs/"
        self.settings |= {"start_urls": [self.start_url.rstrip("/")], "conn_id": "store"}

    @property
    def context(self):
        return replace(super().context, filesystem_for=lambda scheme, conn_id: self.filesystem)

    def path(self, url):
        return super().path(url).removeprefix(self.start_url)


@pytest.fixture
def store(request, new_website):
    name = getattr(request, "param", "imitated S3")
    return IMITATIONS[name](new_website()) if name in IMITATIONS else request.getfixturevalue(name)


@pytest.fixture
def index(engine, website, store):
    return StoreIndex(engine, website, store)
