"""A crawl uses several cores where that pays, and stores what it would with one."""

import pytest

from sitedex.clean import cleaner, cleaners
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
