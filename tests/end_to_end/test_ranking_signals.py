"""What a site says of its pages, and what its owner says, through a crawl."""

from concurrent.futures import ThreadPoolExecutor

from sitedex.clean.stage import clean
from sitedex.discover.stage import discover
from sitedex.extract.stage import extract
from sitedex.fetch.stage import fetch
from sitedex.job import Addition, Job, JobKind
from sitedex.store.queries import Query
from sitedex.store.state.runs import open_run
from tests.support.index import rows_read


def ranked(index, query):
    return [index.path(hit.url) for hit in index.sql("select url from sitedex.find(%s)", query)]


def test_a_page_is_found_by_the_words_of_links_to_it_while_they_last(index, website):
    website.add("/", '<a href="/a">Holiday allowance</a>')
    website.add("/a")
    index.crawl()
    assert index.find("holiday") == {"/", "/a"}

    website.add("/", '<a href="/a">Annual leave</a>')
    index.crawl()
    assert (index.find("holiday"), index.find("annual leave")) == (set(), {"/", "/a"})
    assert index.crawl().loaded == 0


def test_link_texts_count_though_the_run_that_fetched_them_was_stopped(index, website):
    website.add("/", '<a href="/a">Holiday</a>')
    website.add("/a")
    stopped = open_run(index.context, Job(site="test"))
    discover(stopped)
    fetch(stopped)
    index.crawl()
    assert index.find("holiday") == {"/", "/a"}


def test_all_links_are_read_once_in_a_crawl_of_many_runs_and_never_for_an_add(index, website, monkeypatch):
    paths = [f"/p{number}" for number in range(12)]
    website.add("/", links=paths)
    for path in paths:
        website.add(path, links=[f"https://example.org{path}/{number}" for number in range(100)])
    website.add("/p11", '<a href="/p0">Calendar</a>')
    website.add("/new")
    reads = []

    def counted(query, connection, **parameters):
        connection.exec_driver_sql("analyze sitedex.link; set local enable_seqscan = off")  # As in a large table.
        before = rows_read(connection, "link")
        query(connection, **parameters)
        reads.append(rows_read(connection, "link") - before)
        return query(connection, **parameters)

    monkeypatch.setattr(Query, "streamed", counted)
    index.settings |= {"max_run_minutes": 1e-6, "concurrency": 1, "delay": 0.001}
    index.crawl()
    index.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/new")),))

    assert len(reads) > 5
    assert [count > 100 for count in reads] == [False] * (len(reads) - 2) + [True, False]
    assert index.find("calendar") == {"/p0", "/p11"}


def test_one_clean_task_reads_the_links_and_does_not_lock_the_site_for_it(index, website, monkeypatch):
    def counted(query, connection, **parameters):
        reads.append(index.sql("set local lock_timeout = '30s'; update sitedex.site set name = name"))
        return streamed(query, connection, **parameters)

    website.add("/", '<a href="/a">Holiday</a>')
    website.add("/a")
    streamed, reads = Query.streamed, []
    monkeypatch.setattr(Query, "streamed", counted)
    run = open_run(index.context, Job(site="test"))
    for stage in (discover, fetch, extract):
        stage(run)
    with ThreadPoolExecutor() as tasks:
        list(tasks.map(clean, [run] * 3))
    index.crawl()  # A further run of the same crawl.

    assert len(reads) == 1
    assert index.find("holiday") == {"/", "/a"}


def test_links_that_a_selector_removes_lend_no_words(index, website):
    website.add("/", '<a href="/a">Holiday</a> <span class="plug"><a href="/a">Calendar</a></span>')
    website.add("/a")
    index.settings["extract"] = {"remove_selectors": ".plug"}
    index.crawl()
    assert (index.find("holiday"), index.find("calendar")) == ({"/", "/a"}, set())


def test_a_canonical_page_ranks_above_those_that_name_it(index, website):
    website.add("/", links=["/new", "/old"])
    website.add("/new", "Quince.")
    website.add("/old", "Quince, quince and quince.", head='<link rel="canonical" href="/new">')
    index.crawl()
    assert ranked(index, "quince") == ["/new", "/old"]


def test_reindex_applies_synonyms_boosts_and_pins_without_a_request(index, website):
    website.add("/", links=["/a", "/b", "/c"])
    website.add("/a", "Quince, quince and quince.")
    website.add("/b", "Quince and paid time off.")
    website.add("/c", "Vacation.")
    index.crawl()
    website.visits.clear()
    plain = index.settings

    def results_with(**settings):
        index.settings = plain | settings
        index.crawl(kind=JobKind.REINDEX)
        return [ranked(index, query) for query in ["Quince", "vacations"]]

    assert results_with(synonyms=[["vacation", "paid time off"]]) == [["/a", "/b"], ["/c", "/b"]]
    assert ranked(index, "paid time off") == ["/b", "/c"]
    assert results_with(boosts={"/b$": 5}) == [["/b", "/a"], ["/c"]]
    assert results_with(pins={"quince": [website.url("/c"), website.url("/b")]}) == [["/c", "/b", "/a"], ["/c"]]
    assert index.sql("select distinct total from sitedex.find('quince')") == [(3,)]
    assert results_with() == [["/a", "/b"], ["/c"]]
    assert website.visits == []
