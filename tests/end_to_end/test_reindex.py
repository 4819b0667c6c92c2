import pytest

from sitedex.clean.stage import clean
from sitedex.discover.stage import discover
from sitedex.errors import UsageError
from sitedex.extract.stage import extract
from sitedex.fetch.stage import fetch
from sitedex.job import Addition, Job, JobKind
from sitedex.load.stage import load
from sitedex.store.state.runs import open_run
from sitedex.store.transitions import redoing
from tests.support.website import Response, article, filler

TEXT = 'Built in 1887. <span class="plug">Buy our calendar.</span>'
NOTE = '<div class="note">We use cookies to improve this site.</div><div class="blank"></div>'


def test_cleaning_and_language_settings_need_no_request(index, website, monkeypatch):
    monkeypatch.setattr("sitedex.discover.stage.CHUNK_SIZE", 1)
    website.add("/", TEXT, links=["/a"])
    website.add("/a")
    index.crawl()
    website["/a"] = Response(status=403)
    index.crawl()
    website.visits.clear()
    index.settings |= {"clean": {"numbers": False}, "language": "de"}

    summary = index.crawl(kind=JobKind.REINDEX)

    assert (summary.loaded, summary.message, website.visits) == (2, None, [])
    assert ("1887" in index.documents["/"].clean_text, index.documents["/"].language) == (True, "de")
    assert index.state("/a") == ("indexed", "http_error")
    assert index.crawl(kind=JobKind.REINDEX).loaded == 0


def test_a_reindex_that_is_stopped_while_it_queues_keeps_its_chunks_and_goes_on(index, website, monkeypatch):
    def one_chunk_only(connection, **parameters):
        if parameters["after"]:
            raise KeyboardInterrupt
        return requeue_outdated(connection, **parameters | {"limit": 1})

    website.add("/", links=["/a", "/b"])
    website.add("/a")
    website.add("/b")
    index.crawl()
    index.settings["language"] = "de"
    requeue_outdated = redoing.requeue_outdated
    with monkeypatch.context() as patch:
        patch.setattr(redoing, "requeue_outdated", one_chunk_only)
        with pytest.raises(KeyboardInterrupt):
            index.crawl(kind=JobKind.REINDEX)

    assert index.sql("select count(*) from sitedex.page where stage = 'clean'") == [(1,)]
    assert index.crawl(kind=JobKind.REINDEX).loaded == 3
    assert {document.language for document in index.documents.values()} == {"de"}


@pytest.mark.parametrize("keep_raw", [True, False])
def test_extraction_rules_apply_to_kept_bodies_and_else_at_the_next_crawl(index, website, keep_raw):
    website.add("/", TEXT)
    index.settings["keep_raw"] = keep_raw
    index.crawl()
    website.visits.clear()
    index.settings["extract"] = {"remove_selectors": ".plug"}

    summary = index.crawl(kind=JobKind.REINDEX)

    assert website.visits == []
    assert index.find("calendar") == (set() if keep_raw else {"/"})
    assert ("next crawl will fetch" in (summary.message or "")) is not keep_raw
    assert index.crawl().loaded == (0 if keep_raw else 1)
    assert index.find("calendar") == set()


def test_a_site_that_was_never_crawled_is_a_wrong_call(index):
    with pytest.raises(UsageError, match="has not been crawled"):
        index.crawl(kind=JobKind.REINDEX)
    assert index.sql("select * from sitedex.site") == []


@pytest.fixture
def kept(index, website):
    """A site with kept bodies, a duplicate, and a page whose last request failed."""
    website.add("/", links=["/p0", "/p1", "/p2", "/p3", "/p3-copy"], extra=NOTE)
    for number in range(4):
        website.add(f"/p{number}", extra=NOTE)
    website["/p3-copy"] = website.answers["/p3"]
    index.settings["keep_raw"] = True
    index.crawl()
    website["/p0"] = Response(status=500)  # A 403 in two crawls would remove the page.
    index.crawl()
    return index


def contents(index):
    return {path: row.content for path, row in index.documents.items()}


@pytest.mark.parametrize("keep_raw", [True, False])
@pytest.mark.parametrize(("selector", "reason"), [(".note", "mass_change"), (".blank", "nothing_readable")])
def test_a_wrong_selector_fails_and_can_be_taken_back(kept, website, selector, reason, keep_raw):
    before = contents(kept)
    website.visits.clear()
    kept.settings |= {"extract": {"content_selector": selector}, "keep_raw": keep_raw}

    for _ in range(2):
        assert (kept.crawl(kind=JobKind.REINDEX).reason, contents(kept)) == (reason, before)

    kept.settings |= {"extract": {}, "language": "de"}
    assert (kept.crawl(kind=JobKind.REINDEX).status, contents(kept), website.visits) == ("succeeded", before, [])
    assert {row.language for row in kept.documents.values()} == {"de"}
    assert (kept.state("/p1"), kept.state("/p3-copy")) == (("indexed", None), ("duplicate", "duplicate"))


@pytest.mark.parametrize(("selector", "reason"), [(".note", "mass_change"), (".blank", "nothing_readable")])
def test_a_wrong_selector_fails_also_while_a_crawl_is_open(kept, selector, reason):
    before = contents(kept)
    open_run(kept.context, Job(site="test"))
    kept.settings |= {"extract": {"content_selector": selector}, "keep_raw": False}

    for _ in range(2):
        summary = kept.crawl(kind=JobKind.REINDEX)
        assert (summary.kind, summary.status, summary.reason, contents(kept)) == ("reindex", "failed", reason, before)

    kept.settings["extract"] = {}
    assert kept.crawl(kind=JobKind.REINDEX).status == "running"
    assert (kept.crawl().status, contents(kept)) == ("succeeded", before)


def test_approval_lets_a_held_selector_through(kept):
    kept.settings["extract"] = {"content_selector": ".note"}
    assert kept.crawl(kind=JobKind.REINDEX).held == 6

    assert kept.crawl(kind=JobKind.REINDEX, allow_deletions=True).status == "succeeded"
    assert set(contents(kept).values()) == {"We use cookies to improve this site."}


def test_folded_pages_come_back_when_near_duplicates_is_turned_off(index, website):
    website.add("/", links=["/a", "/a-again", "/a-copy"])
    website["/a"] = website["/a-copy"] = article("a", filler("long", 30))
    website["/a-again"] = article("a", filler("long", 30) + " Medlars.")
    index.settings["near_duplicates"] = True
    index.crawl()
    assert index.paths == {"/", "/a"}
    index.settings["near_duplicates"] = False

    index.crawl(kind=JobKind.REINDEX)

    assert (index.paths, index.find("medlars")) == ({"/", "/a", "/a-again"}, {"/a-again"})
    assert (index.state("/a-again"), index.state("/a-copy")) == (("indexed", None), ("duplicate", "duplicate"))


TABLES = ("document", "index_entry", "section", "passage_place", "word", "term", "content", "event", "change")


def row_versions(index, tables=TABLES):
    return {table: set(index.sql(f"select ctid::text, xmin::text from sitedex.{table}")) for table in tables}


@pytest.fixture
def crawled(index, website):
    website.add("/", '<a href="/a">Holiday</a>', links=["/b"])
    website.add("/a", "Quince.")
    website.add("/b")
    index.settings["keep_raw"] = True
    index.crawl()
    return index


def test_a_reindex_that_changes_no_document_writes_only_the_pages_rows(crawled):
    before = row_versions(crawled)
    crawled.settings |= {"clean": {"extra_noise_words": ["zeppelin"]}, "boosts": {"/nowhere": 2}}

    summary = crawled.crawl(kind=JobKind.REINDEX)

    assert (summary.status, summary.cleaned, summary.unchanged, summary.loaded) == ("succeeded", 3, 3, 0)
    assert row_versions(crawled) == before
    assert crawled.crawl(kind=JobKind.REINDEX).cleaned == 0


def test_the_same_text_from_other_extraction_rules_is_not_stored_again(crawled):
    tables = set(TABLES) - {"event"}
    before = row_versions(crawled, tables)
    crawled.settings |= {
        "extract": {"fields": {"price": {"css": ".price"}}},
        "clean": {"extra_noise_words": ["zeppelin"]},
    }
    summary = crawled.crawl(kind=JobKind.REINDEX)
    assert (summary.extracted, summary.unchanged, row_versions(crawled, tables)) == (3, 3, before)


@pytest.mark.parametrize(
    ("settings", "loaded"),
    [
        ({"boosts": {"/a$": 2}}, 1),
        ({"synonyms": [["quince", "membrillo"]]}, 1),
        ({"clean": {"extra_noise_words": ["holiday"]}}, 2),
        ({"near_duplicates": True}, 3),
    ],
)
def test_a_reindex_loads_just_the_documents_that_a_setting_bears_on(crawled, settings, loaded):
    crawled.settings |= settings
    summary = crawled.crawl(kind=JobKind.REINDEX)
    assert (summary.loaded, summary.unchanged) == (loaded, 3 - loaded)


def test_new_indexing_code_writes_every_document(crawled, monkeypatch):
    monkeypatch.setattr("sitedex.clean.RULES_VERSION", 1000)
    assert crawled.crawl(kind=JobKind.REINDEX).loaded == 3


def test_a_copy_that_is_added_while_its_original_waits_for_clean_is_folded(crawled, website):
    website["/copy"] = website.answers["/b"]
    crawled.settings["boosts"] = {"/nowhere": 2}
    reindex = open_run(crawled.context, Job(site="test", kind=JobKind.REINDEX))
    add = open_run(crawled.context, Job(site="test", kind=JobKind.ADD, additions=(Addition(website.url("/copy")),)))
    for stage in (discover, fetch, extract, clean):
        stage(add)
    discover(reindex)
    load(add)

    crawled.crawl(kind=JobKind.REINDEX)

    assert len(crawled.paths & {"/b", "/copy"}) == 1
