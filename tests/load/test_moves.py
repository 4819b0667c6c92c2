"""A site that moves to https, or to its www. twin. The website is the crawler's proxy, and so answers for any host."""

from itertools import product

import pytest

from sitedex.admin.takedown import allow_urls, remove_urls
from sitedex.job import Addition, JobKind
from sitedex.store.upgrade import MIGRATIONS
from tests.support.proxy import TunnellingProxy
from tests.support.tls import Authority
from tests.support.website import Response, article, redirect

OLD, NEW = "http://shop.localhost", "http://www.shop.localhost"
PATHS = ["/", *(f"/p{number}" for number in range(12))]  # More than the brake lets go.


def serve(website, origin, text=""):
    for path in PATHS:
        website[origin + path] = article(path, text, links=PATHS)


def at(origin):
    return {origin + path for path in PATHS}


@pytest.fixture
def shop(index, website):
    index.settings |= {"start_urls": [OLD], "proxy": website.origin, "fetch_retries": 0}
    serve(website, OLD)
    index.crawl()
    return index


@pytest.mark.parametrize(
    ("old_address", "text"),
    # While the text stays the same, a stale copy is a current one.
    [*product([301, 302, 404, 500, "current"], ["", "About medlars."]), ("stale", "About medlars.")],
)
def test_a_move_leaves_each_page_once_at_its_new_address(shop, website, old_address, text):
    serve(website, NEW, text)
    if old_address in (301, 302):
        website.answers |= {OLD + path: redirect(NEW + path, old_address) for path in PATHS}
    else:
        shop.settings["start_urls"] = [NEW]
    if old_address in (404, 500):
        website.answers |= dict.fromkeys(at(OLD), Response("", old_address))
    if old_address == "current":
        serve(website, OLD, text)

    assert (shop.crawl().status, shop.paths) == ("succeeded", at(NEW))

    website[NEW + "/p0"] = Response("", 500)  # With the old addresses, more than half would have failed.
    assert (shop.crawl().status, shop.paths) == ("succeeded", at(NEW))


def test_a_site_can_move_back(shop, website):
    for here, there in [(OLD, NEW), (NEW, OLD)]:
        serve(website, there, there)
        website.answers |= {here + path: redirect(there + path) for path in PATHS}
        assert (shop.crawl().status, shop.paths) == ("succeeded", at(there))


def test_twins_that_both_have_a_start_url_are_two_sites(shop, website):
    shop.settings["start_urls"] = [OLD, NEW]
    serve(website, NEW, "About medlars.")
    shop.crawl()
    website[OLD + "/p0"] = Response("", 500)

    shop.crawl()

    assert shop.paths == at(OLD) | at(NEW)


def test_a_move_to_one_notice_removes_nothing_without_approval(shop, website):
    website.answers |= {OLD + path: redirect(NEW + path) for path in PATHS}
    website.answers |= dict.fromkeys(at(NEW), article("notice"))

    assert shop.crawl().status == "failed"
    assert shop.paths >= at(OLD) - {OLD + "/"}


def test_tags_follow_a_page_to_its_twin(shop, website):
    shop.crawl(kind=JobKind.ADD, additions=(Addition(OLD + "/p0", ("fruit",)),))
    serve(website, NEW, "About medlars.")
    website.answers |= dict.fromkeys(at(OLD), Response("", 404))
    shop.settings["start_urls"] = [NEW]

    shop.crawl()

    assert shop.find("fruit") == {NEW + "/p0"}


def test_a_takedown_holds_at_the_twin_and_any_spelling_undoes_it(shop, website, engine):
    assert remove_urls(engine, ["https://shop.localhost/p0"], None) == [("test", OLD + "/p0", True)]
    serve(website, NEW)
    shop.settings["start_urls"] = [NEW]
    for _ in range(2):
        shop.crawl()
        assert (shop.paths, website.visits_to(NEW + "/p0")) == (at(NEW) - {NEW + "/p0"}, [])

    assert "https://www.shop.localhost/p0" in allow_urls(engine, ["https://www.shop.localhost/p0"], None)
    shop.crawl()
    assert shop.paths == at(NEW)


def test_a_move_to_https_keeps_takedowns_and_each_page_once(shop, new_website, engine, tmp_path):
    remove_urls(engine, [OLD + "/p0"], "test")
    authority = Authority(tmp_path)
    secure = new_website(authority.server("shop.localhost"))
    serve(secure, "", "About medlars.")
    with TunnellingProxy(secure, None) as proxy:  # It does not serve plain http, so the old address is gone.
        start = "https://shop.localhost"
        shop.settings |= {"start_urls": [start], "proxy": f"http://{proxy.address}", "ca_bundle": authority.bundle}

        assert (shop.crawl().status, shop.paths) == ("succeeded", at(start) - {start + "/p0"})


def test_the_migration_mends_what_a_move_left_behind(shop, website, engine):
    serve(website, NEW, "About medlars.")
    shop.settings["start_urls"] = [OLD, NEW]
    shop.crawl()
    shop.sql("insert into sitedex.takedown (url, asked_for) values (%s, %s)", *["https://shop.localhost/p0"] * 2)
    [path] = (MIGRATIONS / "versions").glob("*_copies.sql")
    # It runs on today's schema, in which these columns have other names.
    script = path.read_text("utf-8").replace("_likeness", "_fingerprint").replace("survey_rules", "scan_rules")
    repairs = [each for each in script.split(";\n") if "update sitedex.page" in each]

    with engine.begin() as connection:
        connection.connection.driver_connection.execute(";".join(repairs))
    assert shop.paths == (at(OLD) | at(NEW)) - {OLD + "/p0", NEW + "/p0"}

    shop.settings["start_urls"] = [NEW]
    assert (shop.crawl(kind=JobKind.REINDEX).status, shop.paths) == ("succeeded", at(NEW) - {NEW + "/p0"})
