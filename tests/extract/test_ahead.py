"""Without Airflow, new pages are read while fetch waits."""

import time

import pytest

from sitedex.extract import ahead, stage
from sitedex.fetch.result_writer import ResultWriter
from tests.support.command import wait_until
from tests.support.files import pdf_file, pdf_text
from tests.support.website import Response, article

NOTICE = article("notice", "We are polishing things.")


@pytest.fixture(autouse=True)
def _at_once(monkeypatch):
    monkeypatch.setattr(ahead, "_SECONDS_WORTH_PARSERS", 0)
    monkeypatch.setattr(ahead, "_PAUSE_SECONDS", 0.01)


def waiting_for(index, stage):
    return {index.path(url) for (url,) in index.sql("select url from sitedex.page where stage = %s", stage)}


def answer_once_read(index, paths):
    """/slow answers when these pages have been read. The list then gets the pages that still wait for extract."""
    unread = []

    def answer(_):
        if wait_until(lambda: paths <= waiting_for(index, "clean")):
            unread.append(waiting_for(index, "extract"))
        return article("slow")

    index.website["/slow"] = answer
    return unread


def test_pages_and_files_are_read_once_while_a_request_is_under_way(index, website):
    website.add("/", links=["/a", "/report.pdf", "/slow"])
    website.add("/a")
    website["/report.pdf"] = Response(pdf_file([pdf_text("The tide tables")]), content_type="application/pdf")
    unread = answer_once_read(index, {"/", "/a", "/report.pdf"})

    assert index.crawl().status == "succeeded"

    assert unread == [set()]
    assert (index.paths, index.find("tide")) == ({"/", "/a", "/report.pdf", "/slow"}, {"/report.pdf"})
    assert [row.stage for row in index.lineage("/a")] == ["discover", "fetch", "extract", "clean", "load"]


def test_known_pages_wait_for_the_brake_and_it_stops_a_new_page_too(index, website):
    known = website.fill(4)
    index.crawl()
    before = {path: index.documents[path].content for path in known}
    website.answers |= dict.fromkeys([*known, "/new"], NOTICE)
    website.add("/", links=[*known, "/new", "/slow"])
    unread = answer_once_read(index, {"/new"})

    assert index.crawl().reason == "mass_change"
    assert unread[0] >= {"/"}
    website.add("/slow")
    assert index.crawl().reason == "mass_change"

    assert index.state("/new") == ("failed", "mass_change")
    assert {path: index.documents[path].content for path in known} == before
    assert not index.find("polishing things")


def test_ctrl_c_ends_a_long_reading_and_frees_its_pages(index, website, monkeypatch):
    website.add("/", links=["/slow"])
    is_reading, write = [], ResultWriter.write
    website["/slow"] = lambda _: wait_until(lambda: is_reading) and article("slow")

    def interrupt(*arguments):
        if is_reading:
            raise KeyboardInterrupt
        write(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(stage, "_read", lambda _, parsers, *__: is_reading.append(1) or parsers.call(time.sleep, 600))
        patch.setattr(ResultWriter, "write", interrupt)
        with pytest.raises(KeyboardInterrupt):
            index.crawl()

    assert index.sql("select count(worker_id), max(claims) from sitedex.page") == [(0, 0)]
    assert (index.crawl().status, index.paths) == ("succeeded", {"/", "/slow"})
