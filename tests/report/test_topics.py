from datetime import UTC

from sitedex.cli.views.outcomes import show_topic_results
from sitedex.inputs.topics import Topic
from sitedex.job import Job
from tests.support.pages import Pages
from tests.support.topics import WORDS, explore, found, searxng
from tests.support.website import Response, article


def test_only_a_success_replaces_a_topics_results(index, website, new_website, capsys):
    service = new_website()
    for path in ("/old", "/shared", "/new"):
        website.add(path, "A tidal turbine." + " Cheese." * (path == "/shared"))
    index.settings |= {"name": "topics", "start_urls": []}
    service.otherwise = searxng([website.url("/old"), website.url("/shared")])
    explore(index, "cheese", searxng=service.origin)
    explore(index, WORDS.title(), searxng=service.origin)

    def shown():
        show_topic_results(index.engine, Job(site="topics", topic=Topic(WORDS)))
        return capsys.readouterr().out, Pages(index.engine)("/topics").texts(".notice")[0]

    service.otherwise = Response(status=500)
    index.settings["start_urls"] = [website.url("/new")]
    assert explore(index, searxng=service.origin).reason == "search_failed"
    assert set(found(index)) == index.paths == {"/old", "/shared"}
    printed, notice = shown()
    assert (printed.startswith("No new results. The topic keeps its 2 results of "), "/old" in printed) == (True, False)
    assert ("HTTP 500" in notice, "The results below are older" in notice) == (True, True)
    [(found_at,)] = index.sql("select results_from from sitedex.topics where topic = %s", WORDS)
    origin = f"Found for “{WORDS.title()}” on {found_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    assert Pages(index.engine)("/search", q="turbine").texts(".hit .topic") == [origin] * 2

    index.settings["start_urls"] = [website.url("/lost")]
    assert explore(index).reason == "start_unreadable"
    assert set(found(index)) == {"/old", "/shared"}

    index.settings["start_urls"] = [website.url("/new")]
    explore(index)
    assert index.sql("select topic, url from sitedex.topic_results order by url") == [
        (WORDS, website.url("/new")),
        ("cheese", website.url("/shared")),
    ]
    assert (index.find("turbine"), index.state("/old")) == ({"/new", "/shared"}, ("skipped", "superseded"))

    website.add("/new", "Nothing of the kind.")
    explore(index)
    assert (found(index), index.paths) == ([], {"/shared"})
    printed, notice = shown()
    assert (printed, notice.endswith("found no page.")) == ("No page on this topic was found.\n", True)
    assert index.sql("select topic, status from sitedex.topics order by topic") == [
        ("cheese", "succeeded"),
        (WORDS, "succeeded"),
    ]


def test_a_result_that_copies_an_earlier_one_keeps_that_document(index, website):
    website["/"] = website["/mirror/of/it"] = article("same", "A tidal turbine.")
    explore(index)
    index.settings["start_urls"] = [website.url("/mirror/of/it")]

    explore(index)

    assert len(found(index)) == 1
    assert index.paths == set(found(index))
