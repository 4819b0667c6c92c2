"""What a site says of its pages, and what its owner says, through a crawl."""

from sitedex.job import JobKind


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
