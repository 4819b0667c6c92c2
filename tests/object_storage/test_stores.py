"""What holds for each kind of store."""

import logging

import pytest

from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.object_storage.reader import BucketReader
from tests.support.stores import AZURE_KEY, PASSWORD
from tests.support.website import Response, article, filler

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("stores")]
REAL = ["minio", "azurite"]
IMITATED = ["imitated GCS", "imitated Graph"]
ODD_KEYS = {
    "Größe & Maß #2.txt": "Gr%C3%B6%C3%9Fe%20&%20Ma%C3%9F%20%232.txt",
    "what?versionId=1.txt": "what%3FversionId=1.txt",
    "100% a+b%20c.txt": "100%25%20a+b%2520c.txt",
    "deep/er/[1] *.txt": "deep/er/%5B1%5D%20*.txt",
    "logout.txt": "logout.txt",
}


@pytest.mark.parametrize("store", REAL + IMITATED, indirect=True)
def test_a_prefix_is_indexed_and_kept_fresh(index, store, caplog):
    caplog.set_level(logging.DEBUG)
    left_out = ["docs-private/plan.txt", "docs.txt", "docs/.env", "docs/.git/notes.txt", "docs/~$lock.txt"]
    for key in [*left_out, *(f"docs/{name}" for name in [*ODD_KEYS, "old.txt", "drafts/a.txt"])]:
        store.put(key, filler(key))
    store.put("docs/menu.txt", "Lunch is porridge.")
    store.put("docs/empty.txt", "")
    store.put("docs/large.txt", "word " * 1000)
    index.settings |= {"exclude": "/drafts/", "max_bytes": 2000}

    assert index.crawl().status == "succeeded"
    assert index.paths == {*ODD_KEYS.values(), "old.txt", "menu.txt"}
    assert {path: row.reason for path, row in index.urls.items() if row.reason} == {
        "": "listing",
        "drafts/a.txt": "excluded",
        "empty.txt": "empty",
        "large.txt": "too_large",
    }
    assert [row.stage for row in index.lineage("old.txt")] == ["discover", "fetch", "extract", "clean", "load"]

    store.put("docs/menu.txt", "Lunch is quinces!!")  # The same size.
    store.delete("docs/old.txt")
    crawl = index.crawl()

    assert (crawl.status, crawl.loaded, crawl.removed) == ("succeeded", 1, 1)
    assert (index.find("quinces"), index.find("porridge")) == ({"menu.txt"}, set())
    assert index.lineage("logout.txt")[-1].content_hash is None  # It would have one after a download.
    written = index.everything_stored() + caplog.text
    assert [secret for secret in (PASSWORD, AZURE_KEY, "Signature", "SharedKey") if secret in written] == []


@pytest.mark.parametrize("store", REAL + IMITATED, indirect=True)
def test_with_base_url_objects_get_public_addresses_and_links_are_checked_in_the_store(index, store, website):
    links = ["guide", "gone.html", "guide%5C..%5C..%5Csecret.txt", "%2Eenv"]
    store.put("docs/index.html", article("home", links=links))
    store.put("docs/guide/index.html", article("guide"))
    store.put("docs/.env", filler("env"))
    store.put("secret.txt", filler("secret"))
    index.settings["base_url"] = website.url("/")

    assert index.crawl().status == "succeeded"
    assert {path: row.reason for path, row in index.urls.items()} == {
        "/": None,
        "/guide/": None,
        "/guide": "moved",
        "/gone.html": "not_found",
        "/guide%5C..%5C..%5Csecret.txt": "out_of_scope",
        "/.env": "out_of_scope",
    }
    assert website.visits == []


@pytest.mark.parametrize(
    ("store", "cause"), [("minio", "HTTP 403 SignatureDoesNotMatch"), ("azurite", "HTTP 403 Auth")], indirect=["store"]
)
def test_a_wrong_key_an_empty_prefix_and_a_missing_bucket_fail_with_their_cause(index, store, cause):
    def failure():
        crawl = index.crawl(allow_deletions=True)
        assert (crawl.status, crawl.reason, index.paths) == ("failed", "listing_failed", {"menu.txt"})
        return crawl.message

    store.put("docs/menu.txt", "Lunch is porridge.")
    index.crawl()

    index.filesystem = store.filesystem("another key")
    assert f"{index.start_url} could not be listed: {cause}" in failure()

    index.filesystem = store.filesystem()
    store.delete("docs/menu.txt")
    store.put("docs/.keep", "")
    assert "it holds no object" in failure()
    assert index.urls["menu.txt"].reason == "folder_unavailable"

    index.settings["start_urls"].insert(0, f"{store.scheme}://missing")
    assert f"{store.scheme}://missing/ could not be listed: HTTP 404 " in failure()


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize("store", IMITATED, indirect=True)
def test_a_refused_or_throttled_page_removes_nothing_and_gives_its_cause(index, store, status):
    index.settings["request_timeout"] = 10
    for name in "abcde":
        store.put(f"docs/{name}.txt", filler(name))
    index.crawl()
    store.delete("docs/a.txt")
    store.fault = lambda *request: request == ("list", 1) and Response(PASSWORD, status)

    crawl = index.crawl()

    assert (crawl.message, len(index.paths)) == (f"{index.start_url} could not be listed: HTTP {status}", 5)


@pytest.mark.parametrize("store", ["azurite"], indirect=True)
def test_azures_archived_blobs_and_folders_cost_only_themselves(index, store):
    store.put("docs/menu.txt", "Lunch is porridge.")
    store.put("docs/minutes", "", metadata={"hdi_isfolder": "true"})
    for name in "ab":
        store.put(f"docs/minutes/{name}.txt", filler(name))
        store.client.get_blob_client(f"docs/minutes/{name}.txt").set_standard_blob_tier("Archive")

    assert index.crawl().status == "succeeded"
    reasons = {path: row.reason for path, row in index.urls.items() if path}
    assert reasons == {"menu.txt": None, "minutes/a.txt": "archived", "minutes/b.txt": "archived"}


@pytest.mark.parametrize("store", REAL + IMITATED, indirect=True)
def test_a_listing_gives_the_version_and_size_that_the_object_does(index, store):
    store.put("docs/menu.txt", "Lunch is porridge.")
    site = Site(**index.settings)
    reader = BucketReader(site.folders[0], site, index.context.filesystem_for)
    assert list(reader.objects(print)) == [(f"{index.start_url}menu.txt", reader.info("docs/menu.txt"))]


@pytest.mark.parametrize("store", REAL, indirect=True)
def test_a_listing_of_several_pages_is_whole(index, store, monkeypatch):
    monkeypatch.setattr("sitedex.object_storage.reader.PAGE_SIZE", 2)
    for name in "abcde":
        store.put(f"docs/{name}.txt", filler(name))
    store.put("other.txt", filler("other"))
    index.crawl()
    assert index.paths == {f"{name}.txt" for name in "abcde"}


@pytest.mark.parametrize("store", ["imitated Graph"], indirect=True)
def test_a_subfolder_that_is_deleted_during_the_listing_costs_only_itself(index, store):
    def delete_after_the_first_page(kind, _):
        if kind == "list":
            store.objects.pop("docs/old/a.txt", None)

    store.put("docs/menu.txt", "Lunch is porridge.")
    store.put("docs/old/a.txt", filler("old"))
    store.fault = delete_after_the_first_page
    assert (index.crawl().status, index.paths) == ("succeeded", {"menu.txt"})


@pytest.mark.parametrize("store", ["imitated Graph"], indirect=True)
def test_a_connection_to_graph_must_name_its_library(index, store):
    index.filesystem = store.filesystem(drive_id=None)
    with pytest.raises(UsageError, match="add drive_id"):
        index.crawl()
    assert store.website.visits == []
