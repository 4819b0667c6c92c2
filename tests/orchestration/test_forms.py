"""The forms of the DAGs that add URLs, explore a topic and reindex."""

import pytest

from sitedex.errors import UsageError
from sitedex.inputs.topics import Topic
from sitedex.job import Addition, Job, JobKind
from tests.support.command import write_sites
from tests.support.inside_airflow import refusal_of, request_from, trigger, trigger_as_if_public
from tests.support.website import redirect

ADHOC = "adhoc_form", "adhoc_request"
ADD = "add_form", "add_urls_request"
TOPIC = "topic_form", "explore_topic_request"
REINDEX = "reindex_form", "reindex_request"
URL = "https://example.org/a"


@pytest.mark.parametrize(
    ("form", "conf", "meant"),
    [
        (
            ADD,
            {"urls": [f" {URL} ", "", URL], "tag": ["tides"]},
            Job(site="articles", kind=JobKind.ADD, additions=(Addition(URL, ("tides",)),), from_stranger=True),
        ),
        (
            ADD,
            {"site": "tips", "recheck": True},
            Job(site="tips", kind=JobKind.ADD, rechecks=True, from_stranger=True),
        ),
        (
            TOPIC,
            {"words": " tidal  mills", "start": [URL], "max_records": 5},
            Job(
                site="topics",
                kind=JobKind.TOPIC,
                start_urls=(URL,),
                topic=Topic(words="tidal mills", max_records=5),
                from_stranger=True,
            ),
        ),
        (REINDEX, {"site": "docs"}, Job(site="docs", kind=JobKind.REINDEX)),
    ],
)
def test_a_form_becomes_its_request(airflow, form, conf, meant):
    assert airflow(request_from, *form, conf) == meant


@pytest.mark.parametrize(
    ("form", "conf", "cause"),
    [
        (ADD, {}, "at least one URL"),
        (ADD, {"urls": [URL, "file:///srv/share/"]}, "not a web address"),
        (ADD, {"urls": ["s3://drive/docs/a.pdf"]}, "not a web address"),
        (ADHOC, {"urls": ["s3://drive/docs/"]}, "not a web address"),
        (TOPIC, {"words": "tides"}, "somewhere to begin"),
    ],
)
def test_a_form_that_lacks_something_says_what(airflow, form, conf, cause):
    with pytest.raises(UsageError, match=cause):
        airflow(request_from, *form, conf)


@pytest.mark.parametrize(
    ("form", "conf", "told"),
    [
        (ADHOC, {}, "urls: No value passed"),
        (ADHOC, {"urls": ["", " "]}, "urls: give at least one URL"),
        (ADHOC, {"urls": URL}, "urls: Expected `array | null`, got `str`"),
        (ADHOC, {"urls": [URL, "example.org"]}, "'example.org' is not a web address"),
        (ADHOC, {"urls": ["https://me:hunter2@example.org/"]}, "may not hold credentials"),
        (ADD, {"urls": [f"{URL} www.example.org/b"]}, "'www.example.org/b' is not a web address"),
        (ADD, {"urls": [URL] * 1001}, "1,000 lines at most"),
        (ADD, {"urls": [URL], "site": "My Articles"}, "'My Articles' is not a site name"),
        (TOPIC, {"words": "?", "start": [URL]}, "words: give one or more words"),
        (TOPIC, {"words": "tides", "searxng": "search.example.org"}, "searxng: 'search.example.org' is not a web"),
        (TOPIC, {"words": "tides", "language": "German"}, "language: give a code of two letters"),
        (TOPIC, {"words": "tides", "max_records": 0}, "max_records: give a number above 0"),
        (REINDEX, {"site": None}, "site: '' is not a site name"),
    ],
)
def test_a_form_refuses_a_wrong_value_in_one_sentence(airflow, form, conf, told):
    refusal = airflow(refusal_of, form[0], conf)

    assert (told in refusal, "\n" in refusal) == (True, False), refusal


@pytest.mark.parametrize("between", [" ", ", ", ";", ",", "\t"])
def test_a_line_of_a_form_may_hold_two_urls(airflow, between):
    others = f"{URL}/My%20File.pdf", f"{URL}?from=a,https://example.org/"
    lines = [f"{URL}{between}{URL}2", others[0].replace("%20", " "), others[1]]

    assert airflow(request_from, *ADD, {"urls": lines}).added_urls == (URL, f"{URL}2", *others)


def test_adding_tells_each_urls_outcome_and_updates_the_sites_asset(airflow, website, tmp_path):
    website.add("/a", title="Tides")
    write_sites(tmp_path, allowed_networks="127.0.0.1/32")

    run = airflow(trigger, "sitedex_add_urls", {"urls": [website.url("/a"), website.url("/b")], "site": "tips"})

    assert run.state == "success"
    assert [(each["url"], each["status"], each["title"]) for each in run.xcoms["report", "outcomes"]] == [
        (website.url("/a"), "indexed", "Tides"),
        (website.url("/b"), "gone", None),
    ]
    assert [(name, extra["loaded"]) for name, extra in run.asset_events] == [("sitedex.tips", 1)]


@pytest.mark.parametrize(
    ("dag_id", "field", "conf"),
    [
        ("sitedex_crawl_adhoc", "urls", {}),
        ("sitedex_add_urls", "urls", {}),
        ("sitedex_explore_topic", "start", {"words": "tides"}),
    ],
)
def test_a_form_reaches_a_public_address_and_nothing_private_behind_it(airflow, index, website, dag_id, field, conf):
    private = website.url("/inside").replace("127.0.0.1", "127.0.0.2")
    website.add("/tides", "The tides turn.", title="Tides")
    website["/away"] = redirect(private)
    conf = conf | {field: [website.url("/tides"), "", website.url("/away")]}

    run = airflow(trigger_as_if_public, "127.0.0.1", dag_id, conf)

    assert run.state == "success"
    assert index.sql("select url from sitedex.documents") == [(website.url("/tides"),)]
    refusals = index.sql("select reason from sitedex.urls where url = %s", private)
    assert refusals in ([("private_address",)], [("out_of_scope",)])


def test_reindexing_updates_the_asset_of_the_site_that_it_changed(airflow, index, website, tmp_path):
    website.add("/", "Built in 1793.")
    airflow(trigger, "sitedex_site_test")
    write_sites(tmp_path, index.settings | {"clean": {"numbers": False}})

    run = airflow(trigger, "sitedex_reindex", {"site": "test"})

    assert index.find("1793") == {"/"}
    assert [name for name, _ in run.asset_events] == ["sitedex.test"]
