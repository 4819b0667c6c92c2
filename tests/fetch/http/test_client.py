"""A host that asks for a pause at every request is given up, and one that recovers is not."""

import pytest

from tests.support.website import Response

BUSY = Response("Busy", 503, {"Retry-After": "0.1"})


@pytest.mark.parametrize("max_run_minutes", [1e-6, 1])
@pytest.mark.parametrize("spared", [[], ["/robots.txt"]])
def test_the_requests_to_a_refusing_host_do_not_grow_with_the_site(index, website, spared, max_run_minutes):
    website.fill(20)
    index.crawl()
    healthy, before = website.answers, index.paths
    website.answers, website.otherwise = dict.fromkeys(spared, Response(status=404)), BUSY
    website.visits.clear()
    index.settings |= {"concurrency": 1, "delay": 0.001, "max_run_minutes": max_run_minutes}
    index.runs = 0

    crawl = index.crawl()

    assert (crawl.status, index.paths) == ("failed", before)
    assert "503" in crawl.message
    assert len([visit for visit in website.visits if visit.path not in spared]) < 8
    assert index.runs < 8

    website.answers, website.otherwise = healthy, Response(status=404)
    index.settings["max_run_minutes"] = 1
    assert index.crawl().status == "succeeded"


@pytest.mark.parametrize("max_run_minutes", [1e-6, 1])
def test_a_start_page_that_answers_does_not_keep_a_refusing_host_alive(index, website, max_run_minutes):
    paths = website.fill(40)
    website.answers |= dict.fromkeys(paths, BUSY)
    index.settings |= {"concurrency": 1, "delay": 0.001, "max_run_minutes": max_run_minutes}

    assert index.crawl().reason == "outage"
    assert len([visit for visit in website.visits if visit.path in paths]) < 30

    website.fill(3)
    index.settings["max_run_minutes"] = 1
    website.answers |= dict.fromkeys(paths[3:], Response(status=404))
    assert (index.crawl().status, len(index.paths)) == ("succeeded", 4)


def test_busy_pages_do_not_cost_the_others_their_turn(index, website):
    paths = website.fill(30)
    website.answers |= dict.fromkeys(paths[:10], BUSY)
    index.settings["concurrency"] = 1

    assert (index.crawl().status, index.paths) == ("succeeded", {"/", *paths[10:]})
