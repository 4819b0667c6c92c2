"""A crawl's counts add up, and stay as they were."""

import pytest

from sitedex.job import Addition, JobKind
from sitedex.status.outcomes import reason_counts
from sitedex.status.summary import crawl_summary, progress
from tests.support.website import Response, article, redirect


@pytest.fixture
def mixed(index, website):
    """A site with three documents, and one URL of each kind that gives none."""
    links = ["/a", "/b", "/copy", "/old", "/lost", "/private", "/hidden", "/map.xml", "https://elsewhere.invalid/"]
    website.add("/", links=links)
    website.add("/a", "Built in 1793.")
    website["/b"] = website["/copy"] = article("b")
    website["/old"] = redirect("/a")
    website.add("/hidden", head='<meta name="robots" content="noindex">')
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /private", content_type="text/plain")
    index.settings |= {"sitemaps": [website.url("/map.xml")]}
    return index


def stage_counts(index, summary):
    return [stage.done for stage in progress(index.engine, summary).stages]


def counted_reasons(index, summary):
    return {row.reason.value: row.urls for row in reason_counts(index.engine, summary.crawl_id) if row.is_counted}


def test_each_url_is_counted_once_and_sitemaps_apart(mixed):
    first = mixed.crawl()

    assert first.url_outcomes == {"loaded": 3, "unchanged": 0, "not due": 0, "skipped": 5, "failed": 1}
    assert (stage_counts(mixed, first), first.other_requests) == ([9, 7, 4, 4, 3], 2)
    reasons = counted_reasons(mixed, first)
    assert sum(reasons.values()) == first.skipped + first.failed

    mixed.crawl(kind=JobKind.ADD, additions=(Addition(mixed.website.url("/lost")),))
    assert counted_reasons(mixed, first) == reasons

    again = mixed.crawl()
    assert (again.unchanged, again.documents, again.urls) == (3, 3, 9)
    assert stage_counts(mixed, again) == [9, 7, 0, 0, 0]
    assert crawl_summary(mixed.engine, first.crawl_id) == first
    assert counted_reasons(mixed, first) == reasons


def test_pages_that_are_not_due_and_reindexed_ones_are_counted_too(index, website):
    website.fill(2)
    index.settings["recrawl"] = "adaptive"
    index.crawl()
    index.sql("update sitedex.page set recheck_interval = '1 day'")

    adaptive = index.crawl()
    index.settings["language"] = "de"
    reindex = index.crawl(kind=JobKind.REINDEX)

    assert (adaptive.unchanged, adaptive.not_due, adaptive.urls) == (1, 2, 3)
    assert stage_counts(index, reindex) == [3, 0, 0, 3, 3]
