"""What later crawls do to an index that is healthy."""

import zlib
from datetime import UTC, datetime, timedelta

import pytest

from sitedex.job import Job
from sitedex.pipeline import run_directly
from tests.support.website import Response, article, redirect


def conditional(body, header, condition, value):
    def answer(visit):
        return Response(status=304) if visit.headers[condition] == value else Response(body, headers={header: value})

    return answer


def stages(index, path, crawl):
    return [row.stage for row in index.lineage(path) if row.crawl_id == crawl.crawl_id]


def test_unchanged_pages_go_no_further_than_fetch(index, website):
    website.add("/", links=["/tagged", "/dated", "/plain", "/archive"])
    website["/tagged"] = conditional(article("a"), "ETag", "If-None-Match", 'W/"7"')
    website["/dated"] = conditional(article("b"), "Last-Modified", "If-Modified-Since", "Tue, 01 Dec 2026 08:00:00 GMT")
    website.add("/plain")
    website["/archive"] = Response(b"7z\xbc\xaf\x27\x1c" + bytes(200), content_type="application/octet-stream")
    index.crawl()
    before = index.documents

    crawl = index.crawl()

    assert index.documents == before
    assert (crawl.unchanged, crawl.skipped, crawl.extracted, crawl.loaded) == (4, 1, 0, 0)
    assert [index.lineage(path)[-1].http_status for path in ("/tagged", "/dated", "/plain")] == [304, 304, 200]
    assert {tuple(stages(index, path, crawl)) for path in index.urls} == {("fetch",)}
    assert index.state("/tagged") == ("indexed", None)
    assert index.state("/archive") == ("skipped", "unsupported_type")


def test_new_bytes_with_the_same_text_go_no_further_than_extract(index, website):
    website["/"] = lambda _: article("a", head=f'<meta name="csrf-token" content="{len(website.visits)}">')
    index.crawl()
    [(stored,)] = index.sql("select extracted from sitedex.content")
    # As another release, or another machine, would have compressed it.
    index.sql("update sitedex.content set extracted = %s", zlib.compress(zlib.decompress(stored), level=1))

    crawl = index.crawl()

    assert (stages(index, "/", crawl), crawl.unchanged, crawl.loaded) == (["fetch", "extract"], 1, 0)
    assert index.state("/") == ("indexed", None)


def test_a_page_is_rechecked_although_nothing_links_to_it_any_more(index, website):
    website.fill(2)
    index.crawl()
    website.add("/")
    website.add("/p1", "Now about gooseberries.")

    index.crawl()

    assert index.find("gooseberries") == {"/p1"}
    assert index.paths == {"/", "/p0", "/p1"}


def test_changed_settings_redo_only_the_stages_that_they_affect(index, website):
    body = article("a", 'Built in 1887. <span class="plug">Buy our calendar.</span>')
    website["/"] = conditional(body, "ETag", "If-None-Match", '"1"')
    index.crawl()
    assert "1887" not in index.documents["/"].clean_text
    assert index.find("calendar") == {"/"}

    index.settings["clean"] = {"numbers": False}
    assert stages(index, "/", index.crawl()) == ["fetch", "clean", "load"]
    assert "1887" in index.documents["/"].clean_text

    index.settings["extract"] = {"remove_selectors": [".plug"]}
    assert stages(index, "/", index.crawl()) == ["fetch", "extract", "clean", "load"]
    assert index.find("calendar") == set()


def test_definite_answers_remove_and_the_pages_can_return(index, website):
    paths = website.fill(9)
    for path in paths:
        website[path] = conditional(article(path), "ETag", "If-None-Match", '"1"')
    healthy = dict(website.answers)
    index.crawl()
    del website["/p0"]
    website["/p1"] = Response(status=410)
    website["/p2"] = Response(status=304, headers={"X-Robots-Tag": "noindex"})
    website["/p3"] = redirect("/p8", 308)
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /p4", content_type="text/plain")
    index.settings["exclude"] = ["p5"]

    crawl = index.crawl()

    assert [index.state(path) for path in paths[:6]] == [
        ("gone", "not_found"),
        ("gone", "not_found"),
        ("skipped", "noindex"),
        ("redirected", "moved"),
        ("skipped", "robots_disallowed"),
        ("skipped", "excluded"),
    ]
    assert (crawl.status, crawl.removed, index.paths) == ("succeeded", 6, {"/", *paths[6:]})
    assert (index.lineage("/p0")[-1].stage, index.lineage("/p0")[-1].outcome) == ("report", "removed")

    website.answers, index.settings["exclude"] = healthy, []
    index.crawl()
    assert index.paths == {"/", *paths}


def test_other_answers_keep_the_document_and_say_why(index, website):
    paths = website.fill(12)
    index.crawl()
    healthy, before = dict(website.answers), index.documents
    website["/p0"] = Response(status=500)
    website["/p1"] = Response(status=403)
    website["/p2"] = redirect("/p11", 302)
    website["/p3"] = ""
    website["/p4"] = "<title>Back soon</title><p>The shop is down for maintenance.</p>"

    crawl = index.crawl()

    assert (crawl.status, index.documents) == ("succeeded", before)
    reasons = ["http_error", "http_error", "temporary_redirect", "empty", "maintenance_page"]
    assert [index.state(path) for path in paths[:5]] == [("indexed", reason) for reason in reasons]

    website.answers = healthy
    index.crawl()
    assert {index.state(path) for path in paths} == {("indexed", None)}


def test_wider_rules_admit_known_urls_behind_an_unchanged_page(index, website):
    website.add("/", links=["/a", "/private"])
    website.add("/a", links=["/b"])
    website.add("/b")
    website.add("/private")
    index.settings |= {"max_depth": 1, "exclude": "private"}
    index.crawl()
    assert index.paths == {"/", "/a"}

    index.settings |= {"max_depth": 2, "exclude": []}
    index.crawl()

    assert index.paths == {"/", "/a", "/b", "/private"}


def test_a_shorter_path_brings_a_page_within_max_depth(index, website):
    website.add("/", links=["/a"])
    website.add("/a", links=["/b"])
    website.add("/b")
    index.settings["max_depth"] = 1
    index.crawl()
    website.add("/", links=["/a", "/b"])

    index.crawl()

    assert (index.state("/b"), index.urls["/b"].depth, index.path(index.urls["/b"].found_on)) == (
        ("indexed", None),
        1,
        "/",
    )


def test_a_shorter_path_reaches_the_pages_below_an_unchanged_one(index, website):
    for path, link in {"/": "/a", "/a": "/b", "/b": "/c", "/c": "/"}.items():
        website.add(path, links=[link])
    index.settings["max_depth"] = 2
    index.crawl()
    website.add("/", links=["/a", "/b"])

    index.crawl()

    assert index.state("/c") == ("indexed", None)


def test_a_resumed_crawl_obeys_rules_that_changed_meanwhile(index, website):
    website.fill(3)
    index.settings |= {"max_run_minutes": 1e-6, "exclude": "p2"}
    while "/p0" not in index.urls:
        run_directly(index.context, Job(site="test"))
    index.settings |= {"max_run_minutes": 1, "exclude": "p1"}

    index.crawl()

    assert (index.paths, website.visits_to("/p1"), len(website.visits_to("/"))) == ({"/", "/p0", "/p2"}, [], 1)


def test_dead_urls_take_no_room_and_are_forgotten_in_time(index, website):
    website.add("/", links=["/dead1", "/dead2"])
    index.settings["max_pages"] = 3
    index.crawl()
    website.fill(2)
    index.crawl()
    assert (index.paths, len(website.visits_to("/dead1"))) == ({"/", "/p0", "/p1"}, 2)

    index.sql("update sitedex.page set failing_since = failing_since - interval '31 days'")
    index.crawl()
    assert (index.state("/dead1"), len(website.visits_to("/dead1"))) == (("gone", "not_found"), 2)


def test_max_pages_goes_to_the_documents_that_are_there(index, website):
    paths = website.fill(6)
    index.settings["max_pages"] = 4
    index.crawl()
    website.add("/", links=["/new", *paths])
    website.add("/new")

    index.crawl()

    assert index.paths == {"/", "/p0", "/p1", "/p2"}
    assert {index.state(path) for path in ["/new", "/p5"]} == {("skipped", "max_pages")}


def test_adaptive_recrawls_leave_steady_pages_alone_for_a_while(index, website):
    website.fill(3)
    index.settings |= {"recrawl": "adaptive", "max_recheck_days": 5}

    def requested_after(days):
        index.sql("update sitedex.page set checked_at = checked_at - make_interval(days => %s)", days)
        website.add("/p0", f"Edition {index.runs}.")
        website.visits.clear()
        index.crawl()
        return {visit.path for visit in website.visits if visit.path.startswith("/p")}

    everything = {"/p0", "/p1", "/p2"}
    assert [requested_after(0), requested_after(2)] == [everything, everything]
    assert requested_after(1) == {"/p0"}

    changed = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    website["/sitemap.xml"] = (
        f"<urlset><url><loc>{website.url('/p1')}</loc><lastmod>{changed}</lastmod></url>"
        f"<url><loc>{website.url('/p2')}</loc><lastmod>2001-01-01</lastmod></url></urlset>"
    )
    assert requested_after(1) == {"/p0", "/p1"}
    assert requested_after(5) == everything


def test_a_crawl_longer_than_a_run_is_loaded_so_far_and_goes_on(index, website):
    website.add("/", links=["/a"])
    searchable_meanwhile = []
    website["/a"] = lambda _: searchable_meanwhile.append(index.paths) or article("a")
    index.settings["max_run_minutes"] = 1e-6

    crawl = index.crawl()

    assert index.runs > 1
    assert searchable_meanwhile[0] == {"/"}
    assert (crawl.status, index.paths, len(index.rows("crawls", "crawl_id"))) == ("succeeded", {"/", "/a"}, 1)


@pytest.mark.parametrize("failure", [Response("Oops", 500, content_type="text/plain"), Response(status=404)])
def test_a_page_that_comes_back_unchanged_has_its_type_and_size(index, website, failure):
    website.fill(20)
    website["/p0"] = healthy = conditional(article("quinces"), "ETag", "If-None-Match", '"1"')
    index.crawl()
    for answer in failure, healthy:
        website["/p0"] = answer
        index.crawl()

    page = index.urls["/p0"]
    assert (page.status, page.content_type, page.size_bytes) == ("indexed", "text/html", len(article("quinces")))
