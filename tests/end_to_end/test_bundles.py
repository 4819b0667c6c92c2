"""Archives and messages, from the source to the search."""

import zlib

import pytest

from sitedex import extract
from sitedex.reasons import Reason, Rejected
from tests.support.files import zipped
from tests.support.outlook import BODY, DATA, FILE_NAME, SUBJECT, item, msg_file
from tests.support.website import Response

FILES = {
    "all.zip": zipped({"fruit.txt": "Gooseberries ripen.", "drafts/a.txt": "Damsons fall.", "torn.pdf": "%PDF-1.4\n"}),
    "order.msg": msg_file(item({SUBJECT: "Order", BODY: "Attached."}, [{FILE_NAME: "jars.txt", DATA: b"Quinces."}])),
    "plain.txt": b"Medlars soften.",
}


def tagged(body):
    tag = f'"{zlib.crc32(body)}"'
    whole = Response(body, content_type="application/octet-stream", headers={"ETag": tag})
    return lambda visit: Response(status=304) if visit.headers["If-None-Match"] == tag else whole


@pytest.fixture(params=["website", "folder"])
def crawl(request, index, website, tmp_path):
    website.add("/", links=[f"/{name}" for name in FILES])
    for name, body in FILES.items():
        website[f"/{name}"] = tagged(body)
        (tmp_path / name).write_bytes(body)

    def crawl(**settings):
        start = website.url() if request.param == "website" else tmp_path.as_uri() + "/"
        index.settings |= {"start_urls": [start], **settings}
        return index.crawl()

    return crawl


def sections(index, word):
    return [section for (section,) in index.sql("select section from sitedex.passages(%s, correct => false)", word)]


def test_files_that_older_rules_refused_are_read_although_they_have_not_changed(crawl, index, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(extract, "RULES_VERSION", 6)
        older.setattr("sitedex.extract.stage._read", lambda *_: Rejected(Reason.UNSUPPORTED_TYPE))
        crawl()
        assert crawl().extracted == 0
    assert index.sql("select distinct reason from sitedex.urls where url ~ 'zip$|msg$'") == [("unsupported_type",)]

    crawl()

    assert (sections(index, "gooseberries"), sections(index, "quinces")) == ([["fruit.txt"]], [["jars.txt"]])
    assert index.sql("select url from sitedex.lineage where detail like '%%not read: torn.pdf (damaged%%'")


def test_a_change_of_exclude_reads_only_the_bundles_again(crawl, index):
    crawl()
    assert sections(index, "damsons") == [["drafts/a.txt"]]

    changed = crawl(exclude=["/drafts/"])

    read_again = index.sql(
        "select url from sitedex.lineage where crawl_id = %s and stage = 'extract'", changed.crawl_id
    )
    assert sorted(url.rpartition("/")[2] for (url,) in read_again) == ["all.zip", "order.msg"]
    assert (sections(index, "damsons"), sections(index, "gooseberries")) == ([], [["fruit.txt"]])
    assert crawl().extracted == 0
