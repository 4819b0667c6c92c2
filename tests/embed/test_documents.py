"""No text that has been withdrawn goes to a service, though its document is still there when embed runs."""

import pytest

from sitedex.discover.stage import discover
from sitedex.job import Addition, Job, JobKind
from sitedex.pipeline import embed
from sitedex.store.state.runs import open_run
from tests.support.website import Response, article

pytestmark = pytest.mark.usefixtures("pgvector")

PLAN = "/hr/plan"
NOINDEX = article(PLAN, "marmalade", head='<meta name="robots" content="noindex">')


@pytest.fixture(autouse=True)
def _pages(website):
    website.add("/", "noon", links=[PLAN, "/a", "/b"])
    website.add("/a")
    website.add("/b")
    website.add(PLAN, "marmalade")


@pytest.fixture
def sent(index, embedding_server):
    """Turns `embeddings` on, does the work, and tells which of the two pages' words the service got."""

    def sent(work=index.crawl, **job):
        index.settings["embeddings"] = embedding_server.settings()
        work(**job)
        texts = " ".join(embedding_server.take_texts())
        return {word for word in ("noon", "marmalade") if word in texts}

    return sent


@pytest.mark.parametrize("kind", [JobKind.CRAWL, JobKind.REINDEX, JobKind.ADD])
@pytest.mark.parametrize("rule", [{"exclude": ["/hr/"]}, {"include": [r"/\w?$"]}, {"max_depth": 0}])
def test_what_the_settings_now_reject_is_not_sent(index, website, sent, kind, rule):
    index.crawl()
    index.settings |= rule
    additions = (Addition(website.url("/a")),) if kind is JobKind.ADD else ()
    assert sent(kind=kind, additions=additions) == {"noon"}


def test_an_added_page_is_sent_though_it_lies_outside_the_scope(index, website, sent):
    index.settings["include"] = [r"/\w?$"]
    index.crawl()
    assert sent(kind=JobKind.ADD, additions=(Addition(website.url(PLAN)),)) == {"noon", "marmalade"}


def test_a_run_that_does_not_know_the_scope_still_obeys_exclude(index, sent):
    index.crawl()
    index.sql("update sitedex.site set is_configured = false")
    index.settings |= {"start_urls": [], "exclude": ["/hr/"]}
    assert sent(kind=JobKind.REINDEX) == {"noon"}


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        (PLAN, NOINDEX),
        *((PLAN, Response("No", status)) for status in (401, 403, 404, 451)),
        ("/robots.txt", Response("User-agent: *\nDisallow: /hr/", content_type="text/plain")),
    ],
)
def test_what_the_owner_has_withdrawn_is_not_sent(index, website, sent, path, answer):
    index.crawl()
    website[path] = answer
    index.sql("delete from sitedex.host")
    assert sent() == {"noon"}


def test_a_page_in_an_outage_is_sent(index, website, sent):
    index.crawl()
    website[PLAN] = Response("Oops", 500)
    assert sent() == {"noon", "marmalade"}


def test_what_the_brake_holds_is_not_sent_until_it_answers_again(index, website, sent, monkeypatch):
    monkeypatch.setattr("sitedex.report.verdict.BRAKE_MINIMUM", 0)
    index.settings["max_delete_share"] = 0.1
    index.crawl()
    website[PLAN] = NOINDEX
    assert index.crawl().reason == "deletions_held"
    assert sent(kind=JobKind.REINDEX) == {"noon"}
    website[PLAN] = Response("Oops", 500)
    assert (sent(), PLAN in index.paths) == (set(), True)
    website.add(PLAN, "marmalade")
    assert sent() == {"marmalade"}


def test_a_page_that_waits_for_a_later_run_of_the_crawl_is_not_sent(index, sent):
    def run_out_of_time():
        run = open_run(index.context, Job(site="test"))
        discover(run)
        embed(run)

    index.crawl()
    assert sent(run_out_of_time) == set()
    assert sent() == {"noon", "marmalade"}


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (JobKind.REINDEX, {"respect_noindex": True}),
        (JobKind.REINDEX, {"extract": {"remove_selectors": [".private"]}}),
        (JobKind.ADD, {"clean": {"extra_swear_words": ["marmalade"]}}),
    ],
)
def test_a_document_waits_for_new_rules_that_have_not_been_applied_to_it(index, website, sent, kind, change):
    index.settings |= {"respect_noindex": False, "keep_raw": False}
    index.crawl()
    index.settings |= change
    additions = (Addition(website.url("/a")),) if kind is JobKind.ADD else ()
    assert sent(kind=kind, additions=additions) == set()
    assert "noon" in sent()
