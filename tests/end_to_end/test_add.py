import pytest

from sitedex.admin.takedown import remove_urls
from sitedex.discover.stage import discover
from sitedex.errors import UsageError
from sitedex.fetch.stage import fetch
from sitedex.job import Addition, Job, JobKind
from sitedex.status.additions import add_results, sites_with_additions_to_recheck
from sitedex.store.state.runs import open_run
from tests.support.website import article, redirect


def add(index, *urls, tags=(), **fields):
    return index.crawl(kind=JobKind.ADD, additions=tuple(Addition(url, tags) for url in urls), **fields)


@pytest.fixture
def articles(index):
    index.settings["start_urls"] = []
    return index


def test_adding_indexes_just_that_url_and_again_refreshes_it_and_merges_tags(articles, website):
    website.add("/tip", "About medlars.", links=["/other"])
    add(articles, website.url("/tip"), tags=("fruit",))
    assert (articles.find("fruit"), articles.paths) == ({"/tip"}, {"/tip"})

    add(articles, website.url("/tip"), tags=("winter", "fruit"))
    assert articles.documents["/tip"].tags == ["fruit", "winter"]

    website.add("/tip", "About damsons.")
    add(articles, website.url("/tip"))
    assert (articles.find("damsons winter"), website.visits_to("/other")) == ({"/tip"}, [])


def test_the_caller_learns_each_outcome_and_tags_follow_a_redirect(articles, website, engine):
    website["/short"] = redirect("/long")
    website.add("/long", title="The long one")
    urls = [website.url("/short"), website.url("/missing")]

    add(articles, *urls, tags=("fruit",))

    told = [(articles.path(added.final_url), added.status, added.title) for added in add_results(engine, "test", urls)]
    assert told == [("/long", "indexed", "The long one"), ("/missing", "gone", None)]
    assert articles.documents["/long"].tags == ["fruit"]


def test_added_urls_are_rechecked_without_touching_the_rest_of_the_site(index, website, engine):
    website.fill(2)
    index.crawl(start_urls=(website.url(),))
    website.add("/tip", "About medlars.")
    index.settings["start_urls"] = []
    add(index, website.url("/tip"), tags=("fruit",))
    assert sites_with_additions_to_recheck(engine) == []
    index.sql("update sitedex.page set checked_at = checked_at - interval '1 day'")
    assert sites_with_additions_to_recheck(engine) == ["test"]
    website.add("/tip", "About damsons.")

    crawl = add(index, rechecks=True)

    assert (crawl.requested, index.find("damsons fruit"), len(index.paths)) == (1, {"/tip"}, 4)


def test_an_added_url_outlives_crawls_of_a_site_whose_scope_it_is_outside(index, website, new_website):
    elsewhere = new_website()
    elsewhere.add("/tip", "About medlars.", links=["/other"])
    website.add("/", links=[elsewhere.url("/tip")])
    index.crawl()
    add(index, elsewhere.url("/tip"), tags=("fruit",))
    elsewhere.add("/tip", "About damsons.", links=["/other"])

    index.crawl()

    assert (index.find("damsons fruit"), elsewhere.visits_to("/other")) == ({elsewhere.url("/tip")}, [])


def test_adding_a_page_of_a_site_does_not_hide_its_new_links_from_the_next_crawl(index, website):
    website.fill(1)
    index.crawl()
    website.add("/p0", links=["/new"])
    website.add("/new")
    add(index, website.url("/p0"))
    assert website.visits_to("/new") == []

    index.crawl()

    assert "/new" in index.paths


def test_a_stranger_reaches_no_private_address_not_even_the_sites_own(index, website):
    website.add("/admin")
    index.settings["headers"] = {"X-Key": "hush"}

    add(index, website.url("/admin"), from_stranger=True)
    add(index, rechecks=True)

    assert (index.state("/admin"), website.visits) == (("skipped", "private_address"), [])


def test_the_operators_trust_does_not_follow_a_redirect_to_another_host(articles, website, new_website):
    elsewhere = new_website()
    website["/hop"] = redirect(elsewhere.url("/admin"))

    add(articles, website.url("/hop"))
    add(articles, rechecks=True)

    assert (articles.state(elsewhere.url("/admin")), elsewhere.visits) == (("skipped", "private_address"), [])


def test_a_url_that_redirects_somewhere_new_each_time_stays_one_document(articles, website, engine):
    website["/paper"] = lambda _: redirect(f"/file?ticket={len(website.visits)}", 302)
    website.otherwise = lambda visit: article("paper") if "ticket" in visit.path else redirect("/robots.txt")
    add(articles, website.url("/paper"), tags=("fruit",))

    for _ in range(2):
        assert add(articles, rechecks=True).requested == 2
    assert articles.find("fruit") == {articles.path(articles.urls["/paper"].redirects[-1])}

    remove_urls(engine, [website.url("/paper")], None)
    assert articles.paths == set()


def test_two_urls_with_one_text_and_different_tags_stay_apart(articles, website):
    website["/a"] = website["/a-copy"] = article("same")
    add(articles, website.url("/a"), tags=("fruit",))

    add(articles, website.url("/a-copy"), tags=("winter",))

    assert {path: row.tags for path, row in articles.documents.items()} == {"/a": ["fruit"], "/a-copy": ["winter"]}


def test_a_stranger_cannot_keep_a_page_in_against_the_sites_rules(index, website):
    website.fill(2)
    index.crawl()
    add(index, website.url("/p1"), from_stranger=True)
    index.settings["include"] = "p0"

    index.crawl()

    assert index.paths == {"/", "/p0"}


def test_an_add_leaves_the_pages_of_a_crawl_that_starts_meanwhile_to_that_crawl(index, website):
    website.fill(2)
    website.add("/tip")
    adding = open_run(index.context, Job(site="test", kind=JobKind.ADD, additions=(Addition(website.url("/tip")),)))
    discover(adding)
    discover(open_run(index.context, Job(site="test")))

    fetch(adding)
    assert website.visits_to("/") == []

    assert add(index, website.url("/tip")).is_open
    index.crawl()
    assert index.paths == {"/", "/p0", "/p1", "/tip"}


def test_a_configured_site_is_never_touched_with_default_settings(index, website):
    website.add("/")
    index.crawl()
    index.settings["start_urls"] = []

    for kind in (JobKind.ADD, JobKind.REINDEX):
        with pytest.raises(UsageError, match="--config"):
            index.crawl(kind=kind)
