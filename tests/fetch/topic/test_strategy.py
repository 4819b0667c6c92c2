import json
import random
from collections import deque
from urllib.parse import parse_qs, urlsplit

import pytest

from sitedex.discover.stage import discover
from sitedex.fetch.stage import fetch
from sitedex.inputs.logins import Login
from sitedex.inputs.topics import Topic
from sitedex.job import Job, JobKind
from sitedex.status.topics import topic_results
from sitedex.store.runs import open_run
from tests.support.website import Response, article

WORDS = "the tidal turbines"


@pytest.fixture(autouse=True)
def _any_host(index):
    index.settings |= {"include": ".", "allowed_networks": "127.0.0.1/32"}


def explore(index, words=WORDS, **limits):
    return index.crawl(kind=JobKind.TOPIC, topic=Topic(words, **limits))


def found(index, words=WORDS):
    return [index.path(row.url) for row in topic_results(index.engine, words)]


def as_json(value, status=200, **headers):
    return Response(json.dumps(value), status, headers, "application/json")


def test_matching_pages_are_ranked_and_searchable_and_others_lead_nowhere(index, website, new_website):
    other = new_website()
    films = "".join(f'<a href="/{number}.mp4">Turbine {number}</a> ' for number in range(5))
    website.add("/", links=["/mention", "/cheese", other.url("/rich")])
    website.add("/mention", "We passed a turbine.")
    website.add("/cheese", "About the cheese.", links=["/behind"])
    other.add("/rich", "Tidal turbines: each tidal turbine turns.", extra=films)

    explore(index)

    assert found(index) == [other.url("/rich"), "/mention"]
    best = topic_results(index.engine, WORDS)[0]
    assert (best.matching_words, best.matching_links) == (9, 5)
    assert (index.find("turbine"), index.state("/cheese")) == (set(found(index)), ("skipped", "off_topic"))
    assert not [visit for visit in website.visits + other.visits if visit.path.endswith(("behind", ".mp4"))]

    explore(index, "cheese")
    assert (found(index, "cheese"), len(found(index))) == (["/cheese"], 2)


@pytest.mark.parametrize(
    ("limit", "results"), [({"max_records": 3}, 3), ({"max_requests": 5}, 4), ({"max_minutes": 1e-9}, 0)]
)
def test_each_budget_ends_the_crawl(index, website, limit, results):
    for path in website.fill(30):
        website.add(path, "A tidal pool.")

    crawl = explore(index, **limit)

    assert (crawl.status, len(found(index))) == ("succeeded", results)
    assert "budget_spent" in {row.reason for row in index.rows("urls")}


def test_a_stopped_topic_resumes_and_another_topic_can_take_its_place(index, website):
    for path in website.fill(12):
        website.add(path, "A tidal pool.")

    def stop_early(words):
        index.settings["max_run_minutes"] = 1e-6
        run = open_run(index.context, Job(site="test", kind=JobKind.TOPIC, topic=Topic(words)))
        discover(run)
        fetch(run)
        index.settings["max_run_minutes"] = 5

    stop_early(WORDS)
    explore(index)
    assert (len(found(index)), len(website.visits_to("/"))) == (12, 1)

    stop_early("cheese")
    explore(index, "pool")
    assert len(found(index, "pool")) == 12


def test_it_finds_three_times_as_much_as_breadth_first(index, website):
    pick = random.Random(5)
    pages, requests = range(2000), 150
    on_topic = set(pick.sample(pages[1:], 100))
    cluster = sorted(on_topic)

    def neighbours(page):
        """Loosely clustered: a quarter of an on-topic page's links stay on the topic, against 5% by chance."""
        return [pick.choice(cluster if page in on_topic and pick.random() < 0.21 else pages) for _ in range(12)]

    def anchor(target):
        """Only half of the links to the topic say so, and some that say so lead elsewhere."""
        return "tidal power" if pick.random() < (0.5 if target in on_topic else 0.02) else "read this"

    links = {page: neighbours(page) for page in pages}
    for page, targets in links.items():
        menu = "".join(f'<a href="/{target}">{anchor(target)}</a> ' for target in targets)
        text = "Tidal turbines turn with the tidal stream." if page in on_topic else ""
        website[f"/{page}"] = article(str(page), text, extra=f"<div>{menu}</div>")
    starts = [0, 1, 2, 3]
    index.settings["start_urls"] = [website.url(f"/{page}") for page in starts]
    queue, breadth_first = deque(starts), {}
    while len(breadth_first) < requests:
        if (page := queue.popleft()) not in breadth_first:
            breadth_first[page] = page in on_topic
            queue += links[page]

    crawl = explore(index, max_requests=requests, max_records=1000)

    assert crawl.requested <= requests
    best_first = sum(int(path[1:]) in on_topic for path in found(index))
    assert best_first >= 3 * sum(breadth_first.values()) > 0


def test_searxng_is_paged_until_it_has_no_more(index, website, new_website):
    service = new_website()
    for path in ("/a", "/b"):
        website.add(path, "A tidal pool.")
    results = {"1": [{"url": website.url("/a")}, {"url": None}], "2": [{"url": website.url("/b")}], "3": []}

    def answer(visit):
        query = parse_qs(urlsplit(visit.path).query)
        assert (urlsplit(visit.path).path, query["q"], query["format"]) == ("/searx/search", [WORDS], ["json"])
        return as_json({"results": results[query["pageno"][0]], "unresponsive_engines": []})

    service.otherwise = answer
    index.settings["start_urls"] = []

    explore(index, searxng=service.url("/searx/"))

    assert (set(found(index)), len(service.visits)) == ({"/a", "/b"}, 3)


def test_brave_is_paged_within_its_rate_limit_and_its_token_goes_nowhere_else(index, website, new_website):
    service = new_website()
    website.add("/a", "A tidal pool.")
    more = {"query": {"more_results_available": True}, "web": {"results": [{"url": website.url("/a")}]}}
    answers = iter([as_json(more), as_json({}, 429, **{"X-RateLimit-Reset": "0, 1419704"}), as_json(more), as_json({})])
    service.otherwise = lambda _: next(answers)
    index.settings["start_urls"] = []
    index.connections["sitedex_brave"] = Login("sitedex_brave", service.origin, password="hush")

    explore(index, search="brave")

    assert [parse_qs(urlsplit(visit.path).query)["offset"] for visit in service.visits] == [["0"], ["1"], ["1"], ["2"]]
    assert {visit.headers["X-Subscription-Token"] for visit in service.visits} == {"hush"}
    assert (found(index), {visit.headers["X-Subscription-Token"] for visit in website.visits}) == (["/a"], {None})


def test_a_search_service_that_refuses_fails_the_crawl_with_the_cause(index, new_website, subtests):
    service = new_website()
    index.settings["start_urls"] = []
    index.connections["sitedex_brave"] = Login("sitedex_brave", service.origin, password="hush")
    searxng, brave = {"searxng": service.origin}, {"search": "brave"}
    for which, answer, cause in [
        (searxng, Response(status=403), "search.formats"),
        (searxng, Response(status=429), "limiter"),
        (searxng, Response("<html>Welcome</html>"), "JSON"),
        (searxng, as_json({"results": [], "unresponsive_engines": [["qwant", "timeout"]]}), "qwant: timeout"),
        (brave, as_json({}, 422), "token"),
        (brave, as_json({}, 429), "quota"),
    ]:
        with subtests.test(cause):
            service.otherwise = answer
            crawl = explore(index, **which)
            assert (crawl.status, crawl.reason) == ("failed", "search_failed")
            assert cause in crawl.message
            assert "hush" not in crawl.message


def test_a_strangers_search_address_is_guarded(index, website):
    index.settings |= {"start_urls": [], "allowed_networks": []}

    crawl = index.crawl(kind=JobKind.TOPIC, topic=Topic(WORDS, searxng=website.origin), from_stranger=True)

    assert ("not public" in crawl.message, website.visits) == (True, [])
