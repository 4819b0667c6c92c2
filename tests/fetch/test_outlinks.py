"""Which links of pages and files are followed, and which are reported."""

from dataclasses import replace

import pytest

from sitedex.config import MAX_LINKS_ON_A_PAGE
from sitedex.discover.stage import discover
from sitedex.fetch.stage import fetch
from sitedex.job import Addition, Job, JobKind
from sitedex.pipeline import run_directly
from sitedex.status.outcomes import reason_counts
from sitedex.store.state.runs import Context, open_run
from tests.support.website import Response, article, filler, redirect


def markdown(*targets, **headers):
    links = "\n\n".join(f"[More]({target})" for target in targets)
    return Response(f"# Notes\n\n{filler(targets[0])}\n\n{links}", headers=headers, content_type="text/markdown")


@pytest.mark.parametrize(("respect_robots", "requests"), [(True, 0), (False, 1)])
def test_a_file_may_say_nofollow_in_its_header(index, website, respect_robots, requests):
    index.settings["respect_robots"] = respect_robots
    website.add("/", links=["/closed.md", "/open.md"])
    website["/closed.md"], website["/open.md"] = markdown("/a", **{"X-Robots-Tag": "nofollow"}), markdown("/b")
    website.add("/a")
    website.add("/b")
    index.crawl()
    assert index.paths >= {"/closed.md", "/b"}
    assert len(website.visits_to("/a")) == requests


def test_a_change_of_the_nofollow_header_alone_takes_effect(index, website):
    directives = {"/page": "nofollow", "/notes.md": "nofollow", "/later": "all"}
    bodies = {"/page": Response(article("page", links=["/a"])), "/notes.md": markdown("/b"), "/later": markdown("/c")}

    def serve(visit):
        headers = {"ETag": '"1"', "X-Robots-Tag": directives[visit.path]}
        is_known = "If-None-Match" in visit.headers
        return Response(status=304, headers=headers) if is_known else replace(bodies[visit.path], headers=headers)

    website.answers |= dict.fromkeys(directives, serve)
    website.add("/", links=list(directives))
    for path in "/a", "/b", "/c":
        website.add(path)
    index.crawl()
    assert index.paths == {"/", "/c", *directives}

    directives |= {"/page": "all", "/notes.md": "all", "/later": "nofollow"}
    index.crawl()
    assert index.paths == set(website.answers)
    assert index.sql("select count(*) from sitedex.content where is_nofollow") == [(1,)]

    assert index.crawl().unchanged == len(website.answers)


def test_whatever_is_read_as_a_page_has_its_noindex_obeyed(index, website):
    served = [("/n.html", "text/plain"), ("/n.htm", "application/octet-stream"), ("/n", "text/html"), ("/n.php", "")]
    openings = ["Warning: x\n", "\0", "\ufeff", ""]
    for number, opening in enumerate(openings):
        for path, content_type in served:
            page = opening + article(f"{number}{path}", head='<meta name="robots" content="noindex">')
            website[f"/{number}{path}"] = Response(page, content_type=content_type)
    website.add("/", links=list(website.answers))
    index.crawl()
    assert index.state("/0/n.html") == ("skipped", "noindex")
    assert {path for path, row in index.documents.items() if row.file_type == "html"} == {"/"}


def test_an_add_costs_an_interrupted_crawl_no_links(index, website):
    website.add("/", links=["/notes.md", "/page"])
    website["/notes.md"] = markdown("/from-file")
    website.add("/page", links=["/from-page"])
    for path in "/from-file", "/from-page", "/extra":
        website.add(path)

    def settings_for(request):
        """As for a site that was named on the command line: only the crawl's own request has its start URLs."""
        return index.context.settings_for(request).model_copy(update={"start_urls": request.start_urls})

    context = Context(index.engine, settings_for, index.connections.__getitem__)
    crawl = Job(site="test", start_urls=(website.url(),))
    interrupted = open_run(context, crawl)
    discover(interrupted)
    fetch(interrupted)
    website.add("/page", links=["/from-page", "/new"])
    website.add("/new")

    additions = (Addition(website.url("/extra")), Addition(website.url("/page")))
    run_directly(context, Job(site="test", kind=JobKind.ADD, additions=additions))
    while (outcome := run_directly(context, crawl)).needs_another_run:
        crawl = crawl.continuation(interrupted.crawl_id)

    assert (outcome.summary.crawl_id, outcome.summary.status) == (interrupted.crawl_id, "succeeded")
    assert index.paths == set(website.answers)


def test_links_past_the_limit_are_a_warning_in_every_crawl(index, website):
    # Hrefs that lead to no URL count too, and cost the crawl least.
    filling = "".join(f'<area href="//[{number}">' for number in range(MAX_LINKS_ON_A_PAGE))
    website.add("/", links=["/a"])
    website.add("/a")
    index.crawl()
    website.add("/", extra=f'{filling}<a href="/a">A</a>')

    for _ in range(2):
        crawl = index.crawl()
        warnings = [row for row in reason_counts(index.engine, crawl.crawl_id) if row.reason.status == "warning"]
        assert [(row.reason, row.example) for row in warnings] == [("too_many_links", website.url())]
        assert (crawl.status, index.paths) == ("succeeded", {"/", "/a"})
    assert [row.reason for row in index.lineage("/")].count("too_many_links") == 2


def test_a_page_without_text_has_broken_links_and_a_redirect_to_an_app_is_none(index, website):
    targets = {"/write": "mailto:a@example.org", "/call": "tel:12345", "/typo": "htp://a/", "/run": "javascript:go()"}
    website.answers |= {path: redirect(target, 302) for path, target in targets.items()}
    website["/contact"] = redirect("/write")
    website["/album"] = '<html><body><a href="/one.jpg"><img src="/small.jpg"></a>'
    website.add("/", links=list(website.answers))
    index.crawl()
    broken = {(index.path(row.url), index.path(row.found_on)) for row in index.rows("broken_links")}
    assert broken == {("/one.jpg", "/album"), ("/typo", "/"), ("/run", "/")}
    assert index.state("/write") == ("redirected", "app_redirect")


def test_rejected_urls_past_their_limits_are_counted_and_can_still_be_admitted(index, website, monkeypatch):
    monkeypatch.setattr("sitedex.store.state.frontier.MAX_REJECTED_ENTRIES", 3)
    monkeypatch.setattr("sitedex.store.state.frontier.MAX_REJECTED_LINKS", 2)
    listed, linked = [f"/listed{number}" for number in range(8)], [f"/linked{number}" for number in range(5)]
    website["/sitemap.xml"] = "\n".join(map(website.url, listed))
    website.add("/", links=linked)
    for path in listed + linked:
        website.add(path)
    index.settings |= {"exclude": "[0-2]$", "max_pages": 1}

    for _ in range(2):
        crawl = index.crawl()
        assert len(index.urls.keys() & {*listed, *linked}) == 3 + 2
        assert index.rows("crawls", "crawl_id")[-1].skipped == len(listed + linked)
        warnings = [row for row in reason_counts(index.engine, crawl.crawl_id) if row.reason.status == "warning"]
        assert [row.reason for row in warnings] == ["too_many_rejected"]

    index.settings |= {"exclude": [], "max_pages": 100}
    index.crawl()
    assert index.paths == {"/", *listed, *linked}
