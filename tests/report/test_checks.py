import pytest
from hypothesis import given, strategies

from sitedex.job import Addition, Job, JobKind
from sitedex.pipeline import run_directly
from sitedex.report import checks, stage
from sitedex.report.checks import holds
from tests.support.command import Command, assert_refused, write_sites
from tests.support.embeddings import error
from tests.support.website import Response

LEAVE = "Each parent gets <b>16</b> weeks of paid leave."
CHECK = {"query": "paid leave", "url": "/leave$", "text": "16 weeks", "top": 1}
NOINDEX = '<meta name="robots" content="noindex">'


@pytest.fixture
def handbook(index, website):
    website.add("/", links=["/leave", "/menu"])
    website.add("/leave", LEAVE, title="Parents")
    website.add("/menu", "Lunch is paid for.")
    return index


def results(index, summary):
    return [row for row in index.rows("check_results", "query") if row.crawl_id == summary.crawl_id]


BREAKS = {
    "withdrawn": (
        "/leave",
        {"text": LEAVE, "head": NOINDEX},
        "/leave is not indexed: it asks not to be indexed [noindex]",
    ),
    "reworded": ("/leave", {"text": "Each parent gets 16 weeks off.", "title": "Parents"}, 'lacks "paid"'),
    "another number": ("/leave", {"text": LEAVE.replace("16", "116")}, '/leave lacks the text "16 weeks"'),
    "outranked": ("/menu", {"text": "Paid leave.", "title": "Paid leave"}, "is at place 2, behind /menu"),
}


@pytest.mark.parametrize(("path", "page", "cause"), BREAKS.values(), ids=BREAKS)
def test_a_miss_fails_the_crawl_with_its_cause_and_leaves_the_documents_loaded(handbook, website, path, page, cause):
    handbook.settings["checks"] = [CHECK, {"query": "parent", "text": "each  parent"}]
    first = handbook.crawl()
    assert (first.status, [(row.passed, row.place) for row in results(handbook, first)]) == (
        "succeeded",
        [(True, 1)] * 2,
    )
    website.add(path, **page)
    website.add("/", "Medlars.", links=["/leave", "/menu"])

    summary = handbook.crawl()

    miss, by_text = results(handbook, summary)
    assert (summary.reason, miss.passed, miss.url) == ("checks_failed", False, website.url("/leave"))
    assert cause in miss.detail.replace(website.origin, "")
    assert miss.detail in summary.message
    assert handbook.find("medlars") == {"/"}
    assert by_text.detail == (miss.detail if "noindex" in cause else None)


def test_a_check_that_never_passed_names_the_page_or_its_absence(handbook, website):
    website["/leave"] = Response(status=404)
    wrong = [{"query": "a lunch", "url": "/canteen"}, {"query": "b lunch", "text": "soup"}]
    handbook.settings["checks"] = [CHECK, *wrong, {"query": "quinces", "url": "/(leave|menu)"}]

    assert [row.detail.replace(website.origin, "") for row in results(handbook, handbook.crawl())] == [
        "the site has met no URL that matches /canteen",
        'no passage that the query finds has "soup"',
        "/leave is not indexed: it does not exist (HTTP 404) [not_found]",
        '/menu lacks "quinces"',
    ]


def test_only_the_first_urls_of_a_large_site_are_scanned_for_a_cause(handbook, monkeypatch):
    monkeypatch.setattr(checks, "MOST_URLS_SCANNED", 2)
    handbook.settings["checks"] = [{"query": "quinces", "url": "/leave"}, {"query": "sloes", "url": "/menu"}]
    near, far = results(handbook, handbook.crawl())
    assert near.detail.endswith('/leave lacks "quinces"')
    assert far.detail.startswith("no result matches /menu, nor do the site's first 2 URLs")


@pytest.mark.usefixtures("pgvector")
def test_a_check_searches_by_meaning_and_tells_when_it_could_not(handbook, website, embedding_server):
    website["/leave"] = "<title>Car</title><p>Wash the car.</p>"
    check = {"query": "automobile", "url": "/leave$", "text": "the car", "top": 1}
    handbook.settings |= {"embeddings": embedding_server.settings(), "checks": [check]}
    assert handbook.crawl().status == "succeeded"
    assert embedding_server.take_texts().count("automobile") == 1

    embedding_server.trouble = lambda _: error(503, "Down")
    summary = handbook.crawl()

    assert summary.reason == "checks_failed"
    assert summary.message.endswith('lacks "automobile"; the search went by words alone, since the query got no vector')
    assert embedding_server.take_texts().count("automobile") == 1


def test_checks_end_a_reindex_but_not_an_add_and_hide_no_other_failure(handbook, website):
    handbook.crawl()
    handbook.settings |= {"checks": [CHECK], "boosts": {"/menu": 1000}}

    assert handbook.crawl(kind=JobKind.REINDEX).reason == "checks_failed"
    assert handbook.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/menu")),)).status == "succeeded"
    website["/"] = Response(status=403)
    summary = handbook.crawl()
    assert (summary.reason, [row.passed for row in results(handbook, summary)]) == ("start_unreadable", [False])


def test_a_crawl_stays_open_until_its_checks_have_run(handbook, monkeypatch):
    handbook.settings["checks"] = [CHECK | {"text": "17 weeks"}]
    with monkeypatch.context() as patch:
        patch.setattr(stage, "run_checks", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run_directly(handbook.context, Job(site="test"))

    handbook.crawl()

    assert [row.reason for row in handbook.rows("crawls", "crawl_id")] == ["checks_failed"]


def test_the_command_tells_each_result_and_fails_on_a_miss(handbook, website, tmp_path, database_url):
    command = Command(tmp_path, SITEDEX_DATABASE_URL=database_url)
    write_sites(tmp_path, handbook.settings | {"checks": [CHECK, {"query": "lunch", "url": "/leave"}]})
    assert_refused(command("check"), "has not been crawled")
    handbook.crawl()

    done = command("check")

    assert (done.returncode, done.stdout.replace(website.origin, "").splitlines()) == (
        1,
        [
            "test: 1 of 2 checks passed",
            '  passed  "paid leave": /leave is at place 1',
            '  failed  "lunch": /leave lacks "lunch"',
        ],
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "nothing to check"),
        (["leave"], "a check looks like"),
        ([{"query": "leave"}], "needs a url, a text, or both"),
        ([{"url": "/leave"}], "checks.query is missing"),
        ([CHECK | {"url": "("}], "not a regular expression"),
        ([CHECK | {"query": "?"}], "not a word or a phrase"),
        ([CHECK | {"query": ""}], "not a word or a phrase"),
        ([CHECK | {"top": 0}], "checks.top"),
        ([CHECK | {"txt": "a"}], "did you mean 'text'"),
    ],
)
def test_a_wrong_check_is_a_settings_error(tmp_path, given, cause):
    write_sites(tmp_path, {"name": "docs", "start_urls": "https://example.org/", "checks": given})
    assert_refused(Command(tmp_path).in_process("check"), cause)


@given(
    strategies.lists(strategies.sampled_from(["pay", "16", "C++", "a_b", "Größe", "(x)", "1.5"]), min_size=1),
    strategies.sampled_from(["{}", "**{}**", "`{}`", "[{}](https://example.org/a)", "{}\n", "| {} |"]),
)
def test_a_text_is_found_whatever_its_markup(words, markup):
    markdown = " ".join(markup.format(word.replace("_", r"\_")) for word in words)
    assert holds(markdown, " ".join(words).upper())
    assert not holds(markdown, " ".join([*words, "6"]))
