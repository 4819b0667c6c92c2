"""Nothing that a site does on a bad day empties its index."""

import time

import pytest

from sitedex.job import JobKind
from tests.support.pages import free_port
from tests.support.website import HANG_UP, Response, article, redirect

LOGIN = '<title>Log in</title><form><input name="account"><input type="password"></form>'


def notice(visit):
    return article("notice", f"We are polishing things, so {visit.path} must wait. Request {id(visit)}.")


def notice_under_its_title(visit):
    name = "abcdef"[int(visit.path[2:])] * 4
    return f"<title>{name}</title><main><h1>{name}</h1><p>This is for members, and your visit has expired.</p></main>"


def everything_answers(answer):
    def spoil(website, _):
        website.answers, website.otherwise = {"/robots.txt": Response(status=404)}, answer

    return spoil


def pages_answer(answer):
    def spoil(website, paths):
        website.answers |= dict.fromkeys(paths, answer) | {"/account": LOGIN, "/notice": notice}

    return spoil


def contents(index):
    return {path: row.content for path, row in index.documents.items()}


BAD_DAYS = {
    "silence": (everything_answers(HANG_UP), "start_unreadable", "gave no answer"),
    "all missing": (everything_answers(Response(status=404)), "start_unreadable", "HTTP 404"),
    "one notice for all": (everything_answers(notice), "mass_change", "maintenance"),
    "forbidden": (pages_answer(Response(status=403)), "outage", "HTTP 403"),
    "bad gateway": (pages_answer(Response(status=502)), "outage", "HTTP 502"),
    "login in place": (pages_answer(LOGIN), "outage", "login"),
    "sent to a login": (pages_answer(redirect("/account", 302)), "outage", "login"),
    "sent to another host": (pages_answer(redirect("https://id.example.org/start", 302)), "outage", "redirects"),
    "blank": (pages_answer(""), "outage", "no bytes"),
    "plain notice": (pages_answer(Response("Back in a minute.", content_type="text/plain")), "mass_change", "one text"),
    "notice under each title": (pages_answer(notice_under_its_title), "mass_change", "one text"),
    "notice in place": (pages_answer(notice), "mass_change", "maintenance"),
    "sent to a notice": (pages_answer(redirect("/notice", 307)), "mass_change", "maintenance"),
}


def test_a_bad_day_keeps_everything_and_names_the_cause(index, website, subtests):
    paths = website.fill(4)
    index.crawl()
    healthy, before = dict(website.answers), contents(index)

    for name, (spoil, reason, cause) in BAD_DAYS.items():
        with subtests.test(name):
            website.answers, website.otherwise = dict(healthy), Response(status=404)
            spoil(website, paths)
            crawl = index.crawl()
            assert (crawl.status, crawl.reason) == ("failed", reason)
            assert cause in crawl.message
            assert contents(index) == before

    website.answers, website.otherwise = healthy, Response(status=404)
    assert index.crawl().status == "succeeded"
    assert contents(index) == before


def test_approval_lets_a_mass_change_through(index, website):
    paths = website.fill(4)
    index.crawl()
    pages_answer(article("new", "All four are one page now."))(website, paths)
    assert index.crawl().reason == "mass_change"

    crawl = index.crawl(allow_deletions=True)

    assert (crawl.status, index.paths, index.find("four")) == ("succeeded", {"/", "/p0"}, {"/p0"})


def test_approval_removes_nothing_during_an_outage(index, website):
    website.fill(3)
    index.crawl()
    website.answers = {}

    assert (index.crawl(allow_deletions=True).reason, len(index.paths)) == ("start_unreadable", 4)


def test_a_reindex_does_not_load_what_was_held_back(index, website):
    paths = website.fill(4)
    index.crawl()
    before = contents(index)
    pages_answer(notice_under_its_title)(website, paths)
    index.crawl()
    index.settings["clean"] = {"numbers": False}

    index.crawl(kind=JobKind.REINDEX)

    assert contents(index) == before


def test_new_pages_do_not_loosen_the_brake(index, website):
    website.fill(11)
    index.crawl()
    website.answers = {}
    newcomers = [f"/new{number}" for number in range(60)]
    website.add("/", links=newcomers)
    for path in newcomers:
        website.add(path)

    assert index.crawl().reason == "deletions_held"


def test_urls_that_were_never_requested_do_not_hide_an_outage(index, website):
    website.add("/", links=["/a", "/b", "/no1", "/no2", "/no3"])
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /no", content_type="text/plain")
    website["/a"] = website["/b"] = Response(status=403)

    crawl = index.crawl()

    assert (crawl.reason, crawl.requested) == ("outage", 3)


@pytest.mark.parametrize("reason", ["timeout", "connection_error"])
def test_urls_behind_a_robots_file_that_gives_no_answer_do_not_count_as_requested(index, website, reason):
    website.fill(2)
    index.crawl()
    website["/robots.txt"] = HANG_UP if reason == "connection_error" else lambda _: time.sleep(1) or ""
    index.settings |= {"request_timeout": 0.2, "fetch_retries": 0}
    website.visits.clear()

    crawl = index.crawl()

    assert {visit.path for visit in website.visits} == {"/robots.txt"}
    assert (crawl.status, crawl.requested, crawl.failed) == ("failed", 0, 3)
    assert (reason,) in index.sql("select reason from sitedex.urls")


def test_a_url_that_redirects_to_a_closed_port_was_requested_and_one_on_that_port_was_not(index, website):
    closed = f"http://127.0.0.1:{free_port()}/"
    website["/"] = redirect(closed)
    index.settings |= {"start_urls": [website.url(), f"{closed}other"], "include": ".", "fetch_retries": 0}

    crawl = index.crawl()

    assert (crawl.requested, crawl.failed) == (1, 2)


def test_an_adaptive_crawl_is_not_failed_by_pages_that_never_worked(index, website):
    website.fill(6)
    website["/p0"] = website["/p1"] = Response(status=403)
    index.settings["recrawl"] = "adaptive"
    index.crawl()
    index.sql("update sitedex.page set recheck_interval = '1 day'")

    crawl = index.crawl()

    assert (crawl.status, crawl.requested) == ("succeeded", 3)


def test_pages_that_always_differed_by_numbers_alone_may_all_change(index, website):
    paths = website.fill(5)
    for colour in ("green", "purple"):
        for number, path in enumerate(paths):
            website[path] = article("bolt", f"This bolt is {colour} and {number} mm long.", title=f"Bolt {number}")
        assert index.crawl().status == "succeeded"
    assert index.find("purple") == set(paths)


@pytest.mark.parametrize(("pages", "missing", "is_held"), [(20, 10, False), (20, 11, True), (59, 12, False)])
def test_the_brake_needs_both_a_number_and_a_share(index, website, pages, missing, is_held):
    paths = website.fill(pages)
    index.crawl()
    for path in paths[:missing]:
        del website[path]

    crawl = index.crawl()

    assert (crawl.reason, crawl.held, crawl.removed) == (
        ("deletions_held", missing, 0) if is_held else (None, 0, missing)
    )
    assert len(index.paths) == 1 + pages - crawl.removed


def test_the_brake_covers_a_crawl_of_many_runs_and_an_approval_serves_once(index, website):
    paths = website.fill(24)
    index.crawl()
    for path in paths[:6]:
        del website[path]
    index.settings |= {"exclude": r"/p([6-9]|1[01])$", "max_run_minutes": 1e-6, "concurrency": 1, "delay": 0.001}
    index.runs = 0

    crawl = index.crawl()

    assert index.runs > 6
    assert (crawl.reason, crawl.held, len(index.paths)) == ("deletions_held", 12, 25)
    assert crawl.needs_approval

    assert index.crawl(allow_deletions=True).removed == 12
    index.settings |= {"exclude": "/p", "max_run_minutes": 1}
    assert (index.crawl().reason, len(index.paths)) == ("deletions_held", 13)
