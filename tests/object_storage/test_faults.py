"""What no store does on demand, with an imitation of S3."""

import threading

import pytest

from sitedex.config import Site
from sitedex.object_storage.reader import BucketReader
from sitedex.reasons import Rejected
from sitedex.site_preview import preview_site
from tests.support.imitated_stores import s3_error
from tests.support.stores import PASSWORD
from tests.support.website import HANG_UP, Response, article, filler

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("stores")]
NAMES = {f"{name}.txt" for name in "abcdef"}
ENDLESS_PAGE = "<IsTruncated>true</IsTruncated><NextContinuationToken>2</NextContinuationToken>"


@pytest.fixture(autouse=True)
def _objects(store):
    for name in NAMES:
        store.put(f"docs/{name}", filler(name))


def requested_objects(store):
    return [(visit.method, visit.path) for visit in store.website.visits if "list-type" not in visit.path]


def test_a_recrawl_asks_only_for_the_objects_that_have_changed_or_left_the_listing(index, store):
    for name, text in {"empty.txt": "", "large.txt": "word " * 1000, "talk.mp4": "video"}.items():
        store.put(f"docs/{name}", text)
    index.settings["max_bytes"] = 2000
    index.crawl()
    store.website.visits.clear()
    assert (index.crawl().unchanged, requested_objects(store)) == (6, [])

    store.put("docs/a.txt", filler("new"))
    store.delete("docs/b.txt")
    assert (index.crawl().unchanged, index.paths) == (4, NAMES - {"b.txt"})
    assert sorted(requested_objects(store)) == [("GET", "/drive/docs/a.txt"), ("HEAD", "/drive/docs/b.txt")]


def test_an_adaptive_recrawl_does_not_put_off_a_replaced_object(index, store):
    index.settings["recrawl"] = "adaptive"
    index.crawl()
    with index.engine.begin() as connection:
        connection.exec_driver_sql("update sitedex.page set recheck_interval = '1 day'")
    store.put("docs/a.txt", "Lunch is quinces.")
    assert (index.crawl().unchanged, index.find("quinces")) == (0, {"a.txt"})


def test_an_archived_object_keeps_its_document_unless_it_was_replaced(index, store):
    index.crawl()
    store.put("docs/a.txt", "Lunch is quinces.")
    store.fault = lambda kind, _: kind == "read" and s3_error(403, "InvalidObjectState")
    index.settings["extract"] = {"fields": {"kind": {"url": "(txt)"}}}  # New rules ask for every object again.

    assert (index.crawl().status, index.paths) == ("succeeded", NAMES - {"a.txt"})
    assert [index.urls[path].reason for path in ("a.txt", "b.txt")] == ["outdated", "archived"]

    store.fault = lambda *_: None
    index.crawl()
    assert (index.paths, index.find("quinces")) == (NAMES, {"a.txt"})


def test_include_chooses_among_the_objects(index, store):
    store.put("docs/Maß.txt", filler("measure"))
    store.put("other/a.txt", filler("other"))
    index.settings["include"] = [r"/a\.txt$", "%C3%9F"]
    assert (index.crawl().status, index.paths) == ("succeeded", {"a.txt", "Ma%C3%9F.txt"})
    assert sorted(store.downloads) == ["docs/Maß.txt", "docs/a.txt"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (s3_error(403, "AccessDenied"), "HTTP 403 AccessDenied"),
        (s3_error(503, "SlowDown"), "HTTP 503 SlowDown"),
        (HANG_UP, "Connection"),
        (Response("<ListBucketResult><Contents><Key>docs/d.t"), "HTTP 500"),
        (Response("<html><body>Please log in</body></html>"), "Error"),
        (Response(f"<ListBucketResult>{ENDLESS_PAGE}</ListBucketResult>"), "its listing repeats a page"),
    ],
)
def test_a_listing_that_breaks_off_removes_nothing(index, store, answer, cause):
    index.settings["exclude"] = "/$"  # It matches the start URL too.
    index.crawl()
    store.delete("docs/a.txt")
    store.fault = lambda *request: request == ("list", 1) and answer

    crawl = index.crawl()

    assert (crawl.status, crawl.reason, index.paths) == ("failed", "listing_failed", NAMES)
    assert cause in crawl.message.removeprefix("s3://drive/docs/ could not be listed")
    assert PASSWORD not in index.everything_stored()
    store.fault = lambda *_: None
    assert (index.crawl().status, index.paths) == ("succeeded", NAMES - {"a.txt"})


def test_a_sites_preview_reads_its_objects(index, store):
    index.crawl()
    store.put("docs/a.txt", filler("new"))
    preview = preview_site(index.engine, Site(**index.settings), {}.__getitem__, 10, index.context.filesystem_for)
    assert [index.path(each.url) for each in preview.changes if each.change != "unchanged"] == ["a.txt"]


def test_a_dead_store_is_not_asked_for_each_object(index, store):
    index.crawl()
    store.website.visits.clear()
    store.fault = lambda *_: s3_error(500, "InternalError")

    assert (index.crawl().status, index.paths) == ("failed", NAMES)
    assert ["list-type" in visit.path for visit in store.website.visits] == [True] * 4  # Two stages try twice.


def test_a_throttled_request_is_made_again(index, store):
    once = {request: s3_error(503, "SlowDown") for request in [("list", 1), ("read", "docs/b.txt")]}
    store.fault = lambda *request: once.pop(request, None)
    assert (index.crawl().status, index.paths, once) == ("succeeded", NAMES, {})


def test_an_objects_trouble_costs_only_itself(index, store):
    def fault(kind, key):
        if (kind, key) == ("read", "docs/d.txt"):
            store.put(key, "word " * 1000)  # It grows after its size was read.
        return kind == "read" and answers.get(key)

    answers = {
        "docs/a.txt": s3_error(403, "InvalidObjectState"),
        "docs/b.txt": s3_error(404, "NoSuchKey"),
        "docs/c.txt": s3_error(403, "AccessDenied"),
    }
    store.fault, index.settings["max_bytes"] = fault, 2000
    store.put("docs/folder/", "")

    assert (index.crawl().status, index.paths) == ("succeeded", {"e.txt", "f.txt"})
    reasons = [row.reason for path, row in index.urls.items() if path]
    assert reasons == ["archived", "not_found", "file_unreadable", "too_large", None, None]


def test_a_store_that_stalls_is_left_after_request_timeout(index, store):
    ended = threading.Event()
    store.fault = lambda *request: request == ("read", "docs/a.txt") and ended.wait()
    index.settings |= {"request_timeout": 2, "fetch_retries": 0}
    try:
        index.crawl()
    finally:
        ended.set()
    assert index.state("a.txt") == ("failed", "timeout")


def test_a_deleted_object_is_gone_although_s3_answers_403_for_it(index, store):
    index.crawl()
    store.delete("docs/a.txt")
    store.fault = lambda kind, _: kind == "info" and Response(status=403)
    index.crawl()
    assert index.paths == NAMES - {"a.txt"}


def test_an_object_that_is_there_but_refused_is_not_taken_for_gone(index, store):
    site = Site(**index.settings)
    store.fault = lambda kind, _: kind == "info" and Response(status=403)
    with pytest.raises(Rejected, match="file_unreadable"):
        BucketReader(site.folders[0], site, index.context.filesystem_for).info("docs/a.txt")


def test_the_brake_holds_many_deletions(index, store):
    for number in range(12):
        store.put(f"docs/old/{number}.txt", filler(number))
    index.crawl()
    for number in range(12):
        store.delete(f"docs/old/{number}.txt")
    assert (index.crawl().reason, len(index.paths)) == ("deletions_held", 18)


def test_no_link_leads_into_a_store_and_no_web_server_sees_its_keys(index, store, website):
    links = ["s3://drive/secret.txt", "../secret.txt", "https://drive/docs/a.txt"]
    store.put("secret.txt", filler("secret"))
    store.put("docs/page.html", article("page", links=links))
    website.add("/", links=links[:1])
    index.settings["start_urls"].append(website.url())

    index.crawl()

    assert index.paths == {*NAMES, "page.html", "/"}
    assert index.state("https://drive/docs/a.txt") == ("skipped", "out_of_scope")
    assert {visit.headers["Authorization"] for visit in website.visits} == {None}
