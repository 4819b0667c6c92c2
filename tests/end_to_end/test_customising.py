import json
from dataclasses import replace

import pytest
from sqlalchemy.exc import DataError

from sitedex.discover.stage import discover
from sitedex.extract.finishing import LIMITS
from sitedex.job import Job, JobKind
from sitedex.pipeline import STAGES, run_directly
from sitedex.status.outcomes import reason_counts
from sitedex.store.state.runs import Task, open_run
from tests.support.website import Response, article


def found(index, **filters):
    hits = index.sql("select url from sitedex.find('', filters => %s::jsonb)", json.dumps(filters))
    return {index.path(hit.url) for hit in hits}


def test_fields_are_masked_filtered_on_and_tell_copies_apart(index, website):
    website.add("/", links=["/v1/jam", "/v2/jam", "/v2/copy"])
    for path in ["/v1/jam", "/v2/jam", "/v2/copy"]:
        website[path] = Response(article("/jam", '<b class="label">Fucking</b> <b class="label">Sweet</b>'))
    index.settings["keep_raw"] = True
    index.crawl()
    assert len(index.paths) == 2
    with pytest.raises(DataError, match="unknown filter"):
        found(index, price="1")
    fields = {"version": {"url": r"/(v\d)/"}, "labels": {"css": ".label", "many": True}, "price": {"meta": "price"}}
    index.settings["extract"] = {"fields": fields}

    index.crawl(kind=JobKind.REINDEX)

    assert index.documents["/v1/jam"].fields == {"version": "v1", "labels": ["****", "Sweet"]}
    assert (found(index, version="v2", labels="sweet"), found(index, price="1")) == ({"/v2/jam"}, set())
    assert index.state("/v2/copy") == ("duplicate", "duplicate")


@pytest.fixture
def write_transform(index, website, tmp_path, monkeypatch):
    website.add("/", links=["/a"])
    website.add("/a", links=["/b"])
    website.add("/b")
    monkeypatch.chdir(tmp_path)
    index.settings["transform"] = "shop_rules.run"

    def write(code):
        (tmp_path / "shop_rules.py").write_text(f"def run(d):\n    {code}\n    return d\n")

    return write


def test_a_page_is_left_out_and_comes_back_without_a_request(index, website, write_transform):
    write_transform("d.title = 'Fucking marmalade'")
    index.crawl()
    assert (index.documents["/a"].title, len(index.find("marmalade"))) == ("**** marmalade", 3)
    assert index.crawl().loaded == 0

    write_transform("if d.url.endswith('/a'): return None")
    assert index.crawl(kind=JobKind.REINDEX).removed == 1
    assert not index.crawl().has_failed
    assert (index.paths, index.state("/a")) == ({"/", "/b"}, ("skipped", "left_out"))

    website.visits.clear()
    del index.settings["transform"]
    index.crawl(kind=JobKind.REINDEX)
    assert (index.state("/a"), index.paths, website.visits) == (("indexed", None), {"/", "/a", "/b"}, [])


def test_a_failure_keeps_the_document_and_is_tried_again(index, website, write_transform, monkeypatch):
    write_transform("import os; assert 'porridge' not in d.content or os.getenv('MENDED'), 'too thick'")
    index.crawl()
    website.add("/", "Hot porridge.", links=["/a"])

    assert not index.crawl().has_failed
    assert (index.state("/"), index.find("porridge")) == (("indexed", "transform_failed"), set())
    assert index.lineage("/")[-1].detail == "AssertionError in shop_rules.py, line 2: too thick"

    monkeypatch.setenv("MENDED", "yes")
    index.crawl()
    assert (index.state("/"), index.find("porridge")) == (("indexed", None), {"/"})

    write_transform("1 / 0")
    for _ in range(2):
        summary = index.crawl(kind=JobKind.REINDEX)
        assert (summary.reason, summary.documents) == ("transform_failed", 3)
    assert "3 of 3 pages" in summary.message


def test_a_crawl_applies_an_edit_of_a_module_that_the_transform_imports(index, write_transform, tmp_path):
    write_transform("from shop_lists import TITLE; d.title = TITLE")
    (tmp_path / "shop_lists.py").write_text("from shop_names import TITLE")
    for name in ("Zebedee", "Someone"):
        (tmp_path / "shop_names.py").write_text(f"TITLE = {name!r}")
        assert index.crawl().loaded == 3
        assert {document.title for document in index.documents.values()} == {name}
    assert index.crawl().loaded == 0


@pytest.fixture
def title_file(index, write_transform, tmp_path):
    """The site has been crawled with a transform that reads this file, and the file has changed since."""
    file = tmp_path / "title.txt"
    write_transform(f"d.title = open({str(file)!r}).read()")
    file.write_text("Zebedee")
    index.crawl()
    file.write_text("Someone")
    return file


def test_a_reindex_always_runs_the_transform(index, title_file):
    assert index.crawl(kind=JobKind.REINDEX).loaded == 3
    assert (index.find("zebedee"), len(index.find("someone")), index.crawl().loaded) == (set(), 3, 0)


def test_a_reindex_also_reaches_the_pages_that_an_open_crawl_has_queued(index, title_file):
    discover(open_run(index.context, Job(site="test")))
    index.crawl(kind=JobKind.REINDEX)
    index.crawl()
    assert index.find("zebedee") == set()


@pytest.mark.parametrize("is_retry", [True, False])
def test_a_retry_or_a_further_run_of_a_reindex_repeats_nothing(index, title_file, is_retry):
    context, job = replace(index.context, task=Task("reindex", "first")), Job(site="test", kind=JobKind.REINDEX)
    run = open_run(context, job)
    for stage in STAGES.values():
        stage(run)
    title_file.write_text("Again")

    outcome = run_directly(context, job) if is_retry else run_directly(index.context, job.continuation(run.crawl_id))

    assert (outcome.summary.status, len(index.find("someone"))) == ("succeeded", 3)


def test_a_text_that_is_cut_is_a_warning_also_if_the_transform_made_it_long(index, website, write_transform):
    blanks = LIMITS["content"]
    website.add("/b", links=["/long.txt"])
    website["/long.txt"] = Response(f"The start{' ' * blanks}and the end", content_type="text/plain")
    write_transform(f"d.content += ' ' * {blanks} + 'end' if d.url.endswith('/a') else ''")

    summary = index.crawl()

    counts = [(each.reason, each.urls, each.is_counted) for each in reason_counts(index.engine, summary.crawl_id)]
    assert (summary.status, summary.loaded, counts) == ("succeeded", 4, [("text_cut", 2, False)])
    assert index.state("/long.txt") == ("indexed", None)
