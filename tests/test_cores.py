"""A crawl uses several cores where that pays, and stores what it would with one."""

import os
import subprocess
import sys
import threading

import pytest
from sqlalchemy.exc import OperationalError

from sitedex.clean import cleaner, cleaners
from sitedex.cores import usable_cores
from sitedex.load import stage as load_stage
from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.fork_server import ForkServer
from sitedex.sandbox.pool import close_spare_children
from sitedex.store.state import workers
from tests.support.website import article

STORED = """
    select page.url, status, reason, link_texts, clean_text, search_vector, digest, wording, mentions
    from sitedex.page join sitedex.site on site.id = page.site_id
        left join sitedex.document on document.page_id = page.id
        left join sitedex.index_entry on index_entry.page_id = page.id
    where site.name = %s order by page.url
"""


@pytest.fixture
def everything_is_large(monkeypatch):
    monkeypatch.setattr(cleaners, "BYTES_WORTH_CHILDREN", 0)
    monkeypatch.setattr(workers, "BATCH_PAGES", 4)
    monkeypatch.setattr(workers, "PART_CHARACTERS", 10_000)


def test_three_cores_store_what_one_does(index, website, everything_is_large, monkeypatch):
    copies = [f"/copy{number}" for number in range(12)]
    website.answers |= {path: article("Copy", f"Medlars of the year {int(path[5:]) % 3}.") for path in copies}
    website.add("/de", "Die Häuser stehen am Fluss, und die Kinder spielen im Garten. " * 30)
    website.add("/", "This jam is shit.", links=[*copies, "/de"], extra="<aside>Subscribe to our gazette.</aside>")
    index.settings |= {"synonyms": [["jam", "preserve"]], "clean": {"extra_noise_words": ["year"]}}
    index.crawl()

    monkeypatch.setattr(cleaner.Cleaner, "clean", None)  # Only in this process.
    index.settings |= {"name": "several", "parser_processes": 3}
    index.crawl()

    assert len(index.paths) == 5
    assert index.sql(STORED, "several") == index.sql(STORED, "test")


def test_by_default_a_task_uses_the_cores_that_it_is_allowed():
    def default_with(cores):
        code = f"import os, sitedex.config as c; os.sched_setaffinity(0, {cores}); print(c.Defaults().parser_processes)"
        return int(subprocess.check_output([sys.executable, "-c", code]))

    cores = sorted(os.sched_getaffinity(0))[:2]
    assert (default_with(cores[:1]), default_with(cores)) == (
        1,
        min(len(cores), usable_cores()),
    )  # There may be a quota.


def test_two_batches_are_loaded_at_once(index, website, everything_is_large, monkeypatch):
    upsert, both = load_stage.upsert_documents, threading.Barrier(2, timeout=60)
    monkeypatch.setattr(load_stage, "upsert_documents", lambda *arguments: (both.wait(), upsert(*arguments)))
    index.settings["parser_processes"] = 2
    website.fill(7)
    monkeypatch.setattr(workers, "PART_CHARACTERS", 1_000_000)
    assert index.crawl().loaded == len(index.paths) == 8


def test_an_error_in_one_loading_thread_fails_the_task_and_loses_nothing(index, website, everything_is_large):
    index.settings["parser_processes"] = 2
    website.fill(11)
    index.sql(
        "create function refuse() returns trigger language plpgsql as $$ begin raise disk_full; end $$;"
        "create trigger refuse before insert on sitedex.document for each row "
        "when (new.url like '%%/p1') execute function refuse()"
    )
    with pytest.raises(OperationalError, match="disk_full"):
        index.crawl()

    index.sql("drop trigger refuse on sitedex.document")
    assert (index.crawl().status, len(index.paths)) == ("succeeded", 12)


def test_the_task_cleans_what_a_child_could_not(index, website, everything_is_large, monkeypatch):
    def run_out_of_memory(*_):
        raise Rejected(Reason.PARSER_MEMORY)

    monkeypatch.setattr(cleaners, "clean_in_child", run_out_of_memory)
    index.settings["parser_processes"] = 2
    paths = website.fill(5)
    index.crawl()
    assert index.paths == {"/", *paths}


def test_a_document_that_cannot_be_cleaned_costs_only_itself(index, website, monkeypatch):
    path_words = cleaner._path_words
    monkeypatch.setattr(cleaner, "_path_words", lambda url: 1 / 0 if url.endswith("/p1") else path_words(url))
    website.fill(3)
    index.crawl()
    assert (index.paths, index.state("/p1")) == ({"/", "/p0", "/p2"}, ("failed", "internal_error"))


def test_a_small_site_starts_one_parser_to_read_its_pages_and_none_to_clean_them(index, website, monkeypatch):
    close_spare_children()
    fork, forks = ForkServer.fork, []
    monkeypatch.setattr(ForkServer, "fork", lambda *arguments: forks.append(arguments[0]) or fork(*arguments))
    index.settings |= {"parser_processes": 16, "concurrency": 1}
    website.fill(5)
    index.crawl()
    assert (len(forks), len(set(forks))) == (2, 1)  # The other one scans for links.
