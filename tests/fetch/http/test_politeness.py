"""Delay, concurrency, pauses and robots.txt. Times are asserted from below only, so load cannot fail a test."""

import itertools
import json
import subprocess
import sys
import threading
import time

import pytest

from sitedex.fetch.http.robots import MAX_ROBOTS_BYTES
from tests.support.command import PATIENCE_SECONDS, wait_until
from tests.support.website import HANG_UP, Response, article, redirect

WORKER = """
import json, sys
from sitedex.sandbox.gc_tuning import collect_garbage_rarely
collect_garbage_rarely()
from sitedex.config import Site
from sitedex.discover.stage import discover
from sitedex.fetch.stage import fetch
from sitedex.job import Job
from sitedex.store.database import connect
from sitedex.store.state.runs import Context, open_run

site = Site(**json.loads(sys.argv[2]))
run = open_run(Context(connect(sys.argv[1]), lambda _: site, {}.__getitem__), Job(site=site.name))
discover(run)
print("ready", flush=True)
sys.stdin.read()
fetch(run)
"""


def fetch_in_processes(database_url, website, sites):
    """One process for each site's settings. None gets its robots.txt until all have asked, so they work together."""
    everyone = threading.Barrier(len(sites))

    def robots_txt(_):
        everyone.wait(PATIENCE_SECONDS)
        return ""

    website["/robots.txt"] = robots_txt
    workers = []
    try:
        for site in sites:
            command = [sys.executable, "-c", WORKER, database_url, json.dumps(site)]
            workers.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
            assert workers[-1].stdout.readline() == "ready\n"
        for worker in workers:
            worker.stdin.close()
        assert [worker.wait(PATIENCE_SECONDS) for worker in workers] == [0] * len(sites)
    finally:
        for worker in workers:
            with worker:
                worker.kill()


def while_both_work(visits):
    """The visits from the later worker's first to the earlier finisher's last. Workers differ in their user agent."""
    agents = {visit.headers["User-Agent"] for visit in visits}
    starts = [[visit.started for visit in visits if visit.headers["User-Agent"] == agent] for agent in agents]
    assert len(starts) == 2
    return [visit for visit in visits if max(map(min, starts)) <= visit.started <= min(map(max, starts))]


def two_workers(index, website, names, pages, **settings):
    start_urls = [website.url(f"/{number}") for number in range(pages)]
    common = index.settings | {"start_urls": start_urls} | settings
    return [common | {"name": name, "user_agent": f"sitedex/{number}"} for number, name in enumerate(names)]


@pytest.mark.parametrize(("names", "pages", "second_delay"), [("aa", 30, 0.1), ("ab", 15, 0.01)])
def test_the_longest_delay_holds_across_processes(index, website, database_url, names, pages, second_delay):
    website.otherwise = Response("Plain words", content_type="text/plain")
    first, second = two_workers(index, website, names, pages, delay=0.1, concurrency=2)
    fetch_in_processes(database_url, website, [first, second | {"delay": second_delay}])
    starts = sorted(visit.started for visit in while_both_work(website.visits))
    assert len(starts) >= 10
    # Two workers that each kept the delay for themselves would need half the time at most.
    assert starts[-1] - starts[0] > 0.07 * (len(starts) - 1)


@pytest.mark.parametrize(("names", "pages"), [("aa", 30), ("ab", 15)])
def test_concurrency_holds_across_processes(index, website, database_url, names, pages):
    first_two, arrivals = threading.Barrier(2), itertools.count()

    def slow_page(_):
        if next(arrivals) < 2:
            first_two.wait(PATIENCE_SECONDS)
        time.sleep(0.15)  # Gives a third request the time to show up.
        return Response("Plain words", content_type="text/plain")

    website.otherwise = slow_page
    fetch_in_processes(database_url, website, two_workers(index, website, names, pages, delay=0.001, concurrency=2))
    assert while_both_work(website.visits)
    visits = website.visits
    assert max(sum(other.started <= visit.started < other.ended for other in visits) for visit in visits) == 2


def test_a_slow_host_stalls_no_other(index, website, new_website):
    slow, released, waits = new_website(), threading.Event(), []

    def last_page(_):
        released.set()
        return article("last")

    slow.otherwise = lambda visit: waits.append(released.wait(PATIENCE_SECONDS)) or Response("No", 404)
    slow["/robots.txt"] = ""
    for number in range(5):
        website.add(f"/{number}", links=[f"/{number + 1}"])
    website["/5"] = last_page
    index.settings["start_urls"] = [*(slow.url(f"/{number}") for number in range(100)), website.url("/0")]
    index.crawl()
    assert set(waits) == {True}
    assert len(index.paths) == 6


def test_no_transaction_stays_open_during_a_request(index, website):
    older = "select from pg_stat_activity where datname = current_database() and xact_start < %s"

    def page(_):
        [(arrival,)] = index.sql("select now()")
        wait_until(lambda: not index.sql(older, arrival))  # One that waits for this response would never end.
        return article("home")

    index.settings |= {"delay": 0.01, "fetch_retries": 0}
    website["/"] = page
    index.crawl()
    assert index.paths == {"/"}


@pytest.mark.parametrize(
    ("status", "headers", "retry_delay"), [(429, {"Retry-After": "1"}, 0.01), (503, {"Retry-After": "soon"}, 1)]
)
def test_a_busy_host_is_left_alone_altogether(index, website, status, headers, retry_delay):
    index.settings |= {"concurrency": 1, "fetch_retry_delay": retry_delay}
    paths = website.fill(4)
    answers = iter([Response("Busy", status, headers), article("at last")])
    website["/p1"] = lambda _: next(answers)
    index.crawl()
    refused = website.visits_to("/p1")[0]
    following = website.visits[website.visits.index(refused) + 1]
    assert following.started - refused.ended > 0.95
    assert index.paths == {"/", *paths}
    assert [row.http_status for row in index.lineage("/p1") if row.stage == "fetch"] == [status, 200]


def test_a_dead_host_is_not_asked_for_every_url(index, website):
    index.settings |= {"fetch_retries": 0, "fetch_retry_delay": 60}
    paths = [f"/p{number}" for number in range(80)]
    answers = iter([article("home", links=paths)])
    website["/"] = lambda _: next(answers, HANG_UP)
    website.answers |= dict.fromkeys(paths, HANG_UP)
    assert index.crawl().status == "failed"
    assert len(website.visits) < 30
    assert {row.reason for path, row in index.urls.items() if path in paths} == {"connection_error", "host_down"}


def test_a_run_of_broken_pages_is_no_dead_host(index, website):
    index.settings |= {"fetch_retries": 0, "fetch_retry_delay": 60}
    paths = website.fill(30)
    website.answers |= dict.fromkeys(paths[:12], Response("Bad gateway", 502))
    index.crawl()
    assert index.paths == {"/", *paths[12:]}


def test_robots_rules_on_every_hop(index, website):
    rules = "User-agent: *\nCrawl-delay: 0.1\nDisallow: /closed\n".ljust(MAX_ROBOTS_BYTES + 100, "#")
    website["/robots.txt"], website["/rules"] = redirect("/rules", 302), rules
    website["/hop"], website["/hop2"] = redirect("/hop2"), redirect("/closed/a", 302)
    website.add("/refresh", head='<meta http-equiv="refresh" content="0;/closed/b">')
    tagged = {"X-Robots-Tag": "otherbot: nofollow", "x-robots-tag": "noindex"}
    website["/tagged"] = Response(article("tagged", links=["/behind"]), headers=tagged)
    website["/text"] = Response("Plain words", headers={"X-Robots-Tag": "sitedex: none"}, content_type="text/plain")
    website["/dead-end"] = Response(article("end", links=["/unseen"]), headers={"X-Robots-Tag": "NOFOLLOW"})
    website.add("/behind")
    website.add("/", links=["/hop", "/refresh", "/closed/c", "/tagged", "/text", "/dead-end"])
    index.crawl()
    assert index.paths == {"/", "/behind", "/dead-end"}
    assert not [visit.path for visit in website.visits if visit.path.startswith(("/closed", "/unseen"))]
    assert {index.state(f"/closed/{name}") for name in "abc"} == {("skipped", "robots_disallowed")}
    assert {index.state(path) for path in ("/tagged", "/text")} == {("skipped", "noindex")}
    starts = [visit.started for visit in website.visits[2:]]
    assert max(starts) - min(starts) > 0.07 * (len(starts) - 1)


def test_what_each_answer_to_robots_txt_allows(index, new_website):
    allowing = [Response("", 401), Response("", 403), Response("", 410), redirect("/robots.txt")]
    forbidding = [Response("", 500), Response("", 429), HANG_UP]
    hosts = [new_website() for _ in allowing + forbidding]
    for host, answer in zip(hosts, allowing + forbidding, strict=True):
        host["/robots.txt"], host["/"] = answer, article(host.origin)
    index.settings["start_urls"] = [host.url() for host in hosts]
    index.crawl()
    assert index.paths == {host.url() for host in hosts[: len(allowing)]}
    for host in hosts[len(allowing) :]:
        assert (index.state(host.url())[0], host.visits_to("/")) == ("failed", [])
    assert (index.state(hosts[-3].url())[1], index.state(hosts[-1].url())[1]) == (
        "robots_unreachable",
        "connection_error",
    )
