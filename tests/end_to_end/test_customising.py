import json

import pytest
from sqlalchemy.exc import DataError

from sitedex.job import JobKind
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
