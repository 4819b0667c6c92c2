import random
from collections import deque

import pytest

from sitedex.discover.stage import discover
from sitedex.fetch.stage import fetch
from sitedex.inputs.topics import Topic
from sitedex.job import Job, JobKind
from sitedex.status.topics import topic_results, topic_statuses
from sitedex.store.state.runs import open_run
from tests.support.command import wait_until
from tests.support.files import pdf_file, pdf_text
from tests.support.topics import WORDS, explore, found
from tests.support.website import Response, article, redirect


def test_matching_pages_are_ranked_and_searchable_and_others_lead_nowhere(index, website, new_website):
    other = new_website()
    films = "".join(f'<a href="/{number}.mp4">Turbine {number}</a> ' for number in range(5))
    website.add("/", links=["/mention", "/cheese", "/wind"])
    website.add("/wind", "We passed a turbine.", links=[other.url("/rich")])
    website.add("/mention", "We passed a tidal turbine.")
    website.add("/cheese", "About the cheese.", links=["/behind"])
    other.add("/rich", "Tidal turbines: each tidal turbine turns.", extra=films)

    explore(index)

    assert found(index) == [other.url("/rich"), "/mention"]
    best = topic_results(index.engine, WORDS)[0]
    assert (best.matching_words, best.matching_links) == (9, 5)
    assert (index.find("turbine"), index.state("/cheese")) == (set(found(index)), ("skipped", "off_topic"))
    assert index.state("/wind") == ("skipped", "off_topic")
    assert not [visit for visit in website.visits + other.visits if visit.path.endswith(("behind", ".mp4"))]

    explore(index, "cheese")
    assert (found(index, "cheese"), len(found(index))) == (["/cheese"], 2)


@pytest.mark.parametrize(
    ("limit", "results"), [({"max_records": 3}, 3), ({"max_requests": 5}, 4), ({"max_minutes": 1e-9}, 0)]
)
def test_each_budget_ends_the_crawl(index, website, limit, results):
    for path in website.fill(30):
        website.add(path, "A tidal turbine in a pool.")

    crawl = explore(index, **limit)

    assert (crawl.status, len(found(index))) == ("succeeded", results)
    assert "budget_spent" in {row.reason for row in index.rows("urls")}


def test_a_stopped_topic_resumes_and_another_topic_can_take_its_place(index, website):
    for path in website.fill(12):
        website.add(path, "A tidal turbine in a pool.")

    def stop_early(words):
        index.settings["max_run_minutes"] = 1e-6
        run = open_run(index.context, Job(site="test", kind=JobKind.TOPIC, topic=Topic(words)))
        discover(run)
        fetch(run)
        index.settings["max_run_minutes"] = 5

    stop_early(WORDS.upper())
    explore(index)
    assert (len(found(index)), len(website.visits_to("/"))) == (12, 1)

    stop_early("cheese")
    explore(index, "pool")
    assert [topic.status for topic in topic_statuses(index.engine)] == ["succeeded", "stopped", "succeeded"]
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


def test_a_start_url_is_followed_through_its_redirect(index, website):
    website["/"] = redirect("/welcome")
    website.add("/welcome", links=["/a"])
    website.add("/a", "A tidal turbine.")

    explore(index)

    assert found(index) == ["/a"]


def test_files_are_judged_by_their_text_and_compete_with_pages(index, website):
    for path, lines in {"/on.pdf": ["Tidal turbines turn."] * 9, "/off.pdf": ["Cheese ripens."]}.items():
        website[path] = Response(pdf_file([pdf_text(*lines)]), content_type="application/pdf")
    website.add("/", "A tidal turbine, and a tidal turbine.", links=["/on.pdf", "/off.pdf", "/a"])
    files_are_staged = "select count(*) = 2 from sitedex.content where media_type = 'application/pdf'"
    website["/a"] = lambda _: wait_until(lambda: index.sql(files_are_staged)[0][0]) and article("a", "A tidal turbine.")

    explore(index, max_records=2)

    assert found(index) == ["/on.pdf", "/"]
    assert (index.paths, index.state("/off.pdf")) == ({"/on.pdf", "/"}, ("skipped", "off_topic"))


def test_the_language_chooses_noise_words_and_inflections(index, website):
    website.add("/", "La marée donne son énergie.")

    explore(index, "énergies des marées", language="fr")

    assert found(index, "ÉNERGIES DES MARÉES") == ["/"]
