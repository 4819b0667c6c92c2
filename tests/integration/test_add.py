import pytest

from sitedex.report.additions import fates, sites_with_additions_to_recheck
from sitedex.request import Addition, Kind
from tests.support.website import redirect


def add(index, *urls, tags=(), **fields):
    return index.crawl(kind=Kind.ADD, additions=tuple(Addition(url, tags) for url in urls), **fields)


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

    told = [(articles.path(fate.final_url), fate.status, fate.title) for fate in fates(engine, "test", urls)]
    assert told == [("/long", "indexed", "The long one"), ("/missing", "gone", None)]
    assert articles.documents["/long"].tags == ["fruit"]


def test_added_urls_are_rechecked_without_touching_the_rest_of_the_site(index, website, engine):
    website.fill(2)
    index.crawl()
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
