import csv
import io
import json
import socket
import threading
import time

import pytest
from selectolax.lexbor import LexborHTMLParser
from sqlalchemy.event import listen
from typer.testing import CliRunner

from sitedex.cli.main import app
from sitedex.job import Job
from sitedex.reasons import Reason, Status
from sitedex.status.links import link_report
from sitedex.status.rendering import link_report_page
from sitedex.store.state.runs import open_run
from tests.support.pages import Pages, free_port
from tests.support.tls import Authority
from tests.support.topics import explore
from tests.support.website import HANG_UP, Response, article, redirect

NASTY = "=HYPERLINK(1) <img src=x onerror=alert(1)>"
CHECKS = {"check_external_links": True, "check_assets": True, "allowed_networks": "127.0.0.1/32"}
LOGIN = '<title>Log in</title><form method="post"><input name="user"><input type="password"></form>'


@pytest.fixture
def links(database_url):
    def run(*arguments):
        return CliRunner().invoke(app, ["links", "test", *arguments], env={"SITEDEX_DATABASE_URL": database_url})

    return run


def findings(index, kind, *columns):
    """Each finding's URL with these columns."""
    (section,) = (each for each in link_report(index.engine, "test").sections if each.kind.name == kind)
    rows = ([getattr(finding, name) for name in ("url", *columns)] for finding in section.findings)
    return {tuple(index.path(cell) if isinstance(cell, str) else cell for cell in row) for row in rows}


def sitemap(website, *paths):
    return "<urlset>" + "".join(f"<url><loc>{website.url(path)}</loc></url>" for path in paths) + "</urlset>"


def test_each_kind_of_finding_is_reported_in_each_format(index, website, new_website, links):
    outside = new_website()
    outside["/fine"], outside["/shy"], outside["/dead"] = "Fine", Response(status=403), HANG_UP
    elsewhere = [outside.url(path) for path in ("/fine", "/shy", "/dead")]
    website.add("/", links=["/a", "/lost", "/old", "/notes.txt", "mailto:a@example.org", "#top", *elsewhere])
    website.add(
        "/a",
        extra=f'<a href="/lost">{NASTY.replace("<", "&lt;")}</a><a href="">Blank</a><a href="http://[oops">Oops</a>'
        '<img src="/logo.png"><input type="hidden" name="__VIEWSTATE" value="AAAA">',
    )
    website["/old"], website["/older"] = redirect("/older"), redirect("/new")
    website.add("/new")
    website.add("/alone")
    website["/notes.txt"] = Response("Some notes about medlars.", content_type="text/plain")
    website["/sitemap.xml"] = sitemap(website, "/", "/a", "/new", "/alone")
    index.settings |= CHECKS
    index.crawl()
    first_seen = index.rows("broken_links")[0].since
    index.crawl()

    report = link_report(index.engine, "test")

    sections = {
        section.kind.name: [(index.path(each.url), index.path(each.found_on)) for each in section.findings]
        for section in report.sections
        if section.total
    }
    assert len(sections.pop("large")) == 4
    assert sections == {
        "broken": [("/lost", "/"), ("/lost", "/a")],
        "missing_asset": [("/logo.png", "/a")],
        "malformed": [("", "/a"), ("http://[oops", "/a")],
        "unreachable": [(outside.url("/dead"), "/")],
        "blocked": [(outside.url("/shy"), "/")],
        "redirect": [("/old", "/")],
        "orphan": [("/alone", None)],
        "external": [(url, "/") for url in sorted(elsewhere)],
        "file": [("/notes.txt", "/")],
        "viewstate": [("/a", None)],
    }
    assert index.rows("broken_links")[0].since == first_seen is not None

    page = LexborHTMLParser(links("--format", "html").stdout)
    assert NASTY in page.body.text()
    assert page.css("img, script, link") == []
    assert "'" + NASTY in [row["anchor_text"] for row in csv.DictReader(io.StringIO(links("--format", "csv").stdout))]
    assert len(json.loads(links("--format", "json").stdout)) == len(report.findings)
    assert (links().exit_code, links("--fail-on", "broken").exit_code) == (0, 1)

    website.add("/lost")
    website["/logo.png"] = Response(b"", content_type="image/png")
    index.crawl()
    assert (links("--fail-on", "broken").exit_code, links("--fail-on", "blocked").exit_code) == (0, 1)


def test_each_failure_and_redirect_has_its_true_cause(index, website, new_website):
    outside, shaky = new_website(), new_website()
    outside["/999"], outside["/400"], outside["/fine"] = Response(status=999), Response(status=400), "Fine"
    outside["/moved"] = redirect("/fine", 302)
    shaky["/robots.txt"], shaky["/"] = Response(status=500), "Fine"
    closed = f"http://127.0.0.1:{free_port()}/"
    website["/400"] = website["/400.png"] = Response(status=400)
    website["/out"], website["/old"] = redirect(outside.url("/gone")), redirect("/")
    website["/refresh"] = '<meta http-equiv="refresh" content="0; url=/">'
    website["/song.mp3"] = Response(b"x" * 5000, content_type="audio/mpeg")
    website["/robots.txt"] = Response(f"Sitemap: {website.url('/lost.xml')}", content_type="text/plain")
    website["/sitemap.xml"] = sitemap(website, "/withdrawn")
    website.otherwise = "<title>Sorry</title><p>" + "We have no such page. " * 500
    for path in ("/lost.xml", "/withdrawn"):
        website[path] = Response(status=404)
    own = ["/400", "/out", "/old", "/refresh", "/song.mp3", "/soft"]
    elsewhere = [*map(outside.url, ["/999", "/400", "/moved"]), shaky.url(), closed]
    website.add("/", links=own + elsewhere, extra='<img src="/400.png">')
    index.settings |= CHECKS | {"fetch_retries": 0}

    for _ in range(2):
        index.crawl()

        rows = index.rows("broken_links")
        assert {(index.path(row.url), index.path(row.found_on), row.verdict, row.reason) for row in rows} == {
            ("/400", "/", "broken", "http_error"),
            ("/400.png", "/", "broken", "http_error"),
            ("/out", "/", "broken", "not_found"),
            ("/soft", "/", "broken", "soft_404"),
            ("/withdrawn", "/sitemap.xml", "broken", "not_found"),
            ("/lost.xml", "/robots.txt", "broken", "not_found"),
            (outside.url("/999"), "/", "blocked", "http_error"),
            (outside.url("/400"), "/", "blocked", "http_error"),
            (closed, "/", "unreachable", "connection_error"),
        }
    assert ("/out", 404, outside.url("/gone")) in findings(index, "broken", "http_status", "final_url")
    assert findings(index, "robots_error", "detail") == {(shaky.url(), "robots_unreachable")}
    assert findings(index, "redirect", "http_status", "final_url") == {
        ("/old", 301, "/"),
        ("/refresh", None, "/"),
        (outside.url("/moved"), 302, outside.url("/fine")),
    }
    assert findings(index, "file", "size_bytes") == {("/song.mp3", 5000)}
    assert (findings(index, "large"), findings(index, "orphan")) == ({("/",)}, set())


def test_a_fragment_that_its_page_lacks_is_reported_until_the_page_has_it(index, website, links):
    fine = ["/a#here", "/a#old-style", "/a#caf%C3%A9", "/a#top", "/a#:~:text=x", "/a#/route", "/b.txt#x", "#own"]
    website.add("/", links=[*fine, "/a#lost", "/old#here", "/old#away", "#nowhere"], extra='<p id="own">')
    website.add("/a", extra='<p id="here"><a name="old-style"></a><p id="café">')
    website["/old"], website["/b.txt"] = redirect("/a"), Response("Some notes.", content_type="text/plain")
    index.crawl()

    assert findings(index, "missing_fragment", "found_on") == {("/a#lost", "/"), ("/old#away", "/"), ("/#nowhere", "/")}
    assert [links("--fail-on", fault).exit_code for fault in ("broken", "missing_fragment")] == [0, 1]

    website.add("/a", extra='<p id="lost"><p id="away"><a name="old-style"></a><p id="café">')
    index.crawl()
    assert findings(index, "missing_fragment") == {("/a#here",), ("/old#here",), ("/#nowhere",)}


def test_fragments_are_judged_where_a_browser_would_land_and_have_their_own_texts(index, website):
    texts = {"/a#one": "First", "/a#two": "Second", "/hidden#here": "Fine", "/hidden#lost": "Third"}
    texts |= {"/to-here#lost": "Fine", "/to-top#lost": "Fine", "/to-lost#here": "Fourth", "/refresh": "Fifth"}
    website.add("/", extra="".join(f'<a href="{href}">{text}</a>' for href, text in texts.items()))
    website.add("/a", extra='<p id="here">')
    website.add("/hidden", extra='<p id="here">')
    website["/to-here"], website["/to-top"], website["/to-lost"] = map(redirect, ["/a#here", "/a#", "/a#lost"])
    website["/refresh"] = '<meta http-equiv="refresh" content="0; url=/a#away">'
    index.crawl()
    website.add("/hidden", head='<meta name="robots" content="noindex">', extra='<p id="here">')

    for _ in range(2):
        index.crawl()
        assert findings(index, "missing_fragment", "anchor_text", "final_url") == {
            ("/a#one", "First", None),
            ("/a#two", "Second", None),
            ("/hidden#lost", "Third", None),
            ("/to-lost", "Fourth", "/a#lost"),
            ("/refresh", "Fifth", "/a#away"),
        }
    assert ("/to-lost", "The page has no part named “lost”.") in findings(index, "missing_fragment", "explanation")


def test_a_login_pages_links_are_checked_and_lead_the_crawl_no_further(index, website, new_website):
    outside = new_website()
    actions = '<a href="/account?action=delete&id=4">Leave</a><a href="/forget-me" data-method="post">Forget</a>'
    menu = "".join(f'<a href="{path}">Zither</a>' for path in ("/forgot", "/terms", "/about", "/sso", "/shut"))
    website["/members"] = f"{LOGIN}<nav>{menu}{actions}</nav>"
    website["/staff"], website["/door"] = redirect("/door", 302), f'{LOGIN}<a href="/help">Help</a>'
    website["/login"] = f'{LOGIN}<a href="/join">Join</a>'
    website["/sso"], website["/shut"] = redirect(outside.url("/in"), 302), redirect("/private", 302)
    website.add("/terms", links=["/beyond"])
    website.add("/about")
    website.add("/", links=["/members", "/staff", "/login", "/about"])
    index.settings |= {"exclude": "private", "allowed_networks": "127.0.0.1/32"}

    for _ in range(2):
        index.crawl()
        assert findings(index, "broken", "found_on") == {
            ("/forgot", "/members"),
            ("/help", "/staff"),
            ("/join", "/login"),
        }
        assert findings(index, "unreadable", "detail") == {("/members", "login_page"), ("/staff", "login_page")}
        assert (findings(index, "external"), findings(index, "external_off")) == (set(), {("/sso",)})
        assert index.paths == {"/", "/about"}
    requested = {visit.path.partition("?")[0] for visit in website.visits}
    assert (requested & {"/account", "/forget-me", "/beyond", "/private"}, outside.visits) == (set(), [])
    assert index.sql("select url from sitedex.page where 'Zither' = any (link_texts)") == []

    website.add("/about", links=["/terms"])
    index.crawl()
    assert index.paths == {"/", "/about", "/terms"}


def test_a_page_that_gets_a_link_while_it_is_only_being_checked_is_indexed(index, website):
    is_checked, is_crawled = threading.Event(), threading.Event()

    def terms(_):
        if is_checked.is_set():
            is_crawled.set()
            time.sleep(1)  # So that the check's answer comes first.
        is_checked.set()
        is_crawled.wait(10)
        return article("terms")

    website["/members"], website["/terms"] = f'{LOGIN}<a href="/terms">Terms</a>', terms
    website["/about"] = lambda _: is_checked.wait(10) and article("about", links=["/terms"])
    website.add("/", links=["/members", "/about"])
    index.settings["concurrency"] = 4
    index.crawl()

    assert index.paths == {"/", "/about", "/terms"}


@pytest.mark.parametrize("stand_in", [f'{LOGIN}<a href="/forgot">Help</a>', '<div id="app"></div><script></script>'])
def test_a_page_has_its_own_links_again_after_something_else_stood_in_for_it(index, website, stand_in):
    website.fill(5)
    page = website["/p0"] = article("p0", links=["/lost"])
    index.crawl()
    website["/p0"] = stand_in
    index.crawl()
    assert findings(index, "unreadable") == {("/p0",)}
    website["/p0"] = page
    index.crawl()
    assert (findings(index, "broken", "found_on"), findings(index, "unreadable")) == ({("/lost", "/p0")}, set())


def test_pages_and_files_whose_links_were_not_read_are_listed(index, website, links):
    website["/huge"] = article("huge", "word " * 5000, links=["/lost"])
    website["/notes.md"] = Response("[More](/lost)", headers={"X-Robots-Tag": "noindex"}, content_type="text/markdown")
    website["/torn.pdf"] = Response(b"%PDF-1.7 torn", content_type="application/pdf")
    website["/wall"] = "<title>Just a moment...</title><a href=/lost>Help</a>"
    website["/album"] = '<a href="/"><img src="/small.jpg"></a>'
    website.add("/hidden", head='<meta name="robots" content="noindex">')
    website.add("/", links=list(website.answers))
    index.settings["max_bytes"] = 10_000
    index.crawl()

    assert findings(index, "unreadable", "detail") == {
        ("/huge", "too_large"),
        ("/notes.md", "noindex"),
        ("/torn.pdf", "damaged"),
        ("/wall", "bot_challenge"),
    }
    assert [links("--fail-on", fault).exit_code for fault in ("broken", "unchecked")] == [0, 1]


def test_a_page_that_refreshes_is_listed_if_it_has_other_links(index, website):
    refresh = '<meta http-equiv="refresh" content="{}; url=/new"><a href="/new#top">Go on</a>'
    website["/stub"], website["/hop"] = refresh.format(0), redirect("/full")
    website["/full"], website["/slow"] = (f'{refresh.format(delay)}<a href="/lost">More</a>' for delay in (0, 5))
    website.add("/new")
    website.add("/", links=["/stub", "/full", "/slow", "/hop"])

    for _ in range(2):
        index.crawl()
        assert findings(index, "unreadable", "detail") == {(path, "refresh") for path in ("/full", "/slow", "/hop")}


def test_a_sitemap_that_cannot_be_read_is_listed_and_a_wrong_guess_is_not(index, website):
    website.add("/")
    website.add("/sitemap.xml")
    website["/cut.xml"], website["/empty.xml"] = sitemap(website, "/")[:-5], sitemap(website)
    website["/words.txt"], website["/torn.gz"] = "No addresses.", Response(b"\x1f\x8btorn")
    website["/index.xml"] = f"<sitemapindex><sitemap><loc>{website.url('/child.xml')}</loc></sitemap></sitemapindex>"
    named = ["/cut.xml", "/empty.xml", "/words.txt", "/torn.gz", "/index.xml", "/lost.xml"]
    website["/robots.txt"] = Response("\n".join(f"Sitemap: {website.url(path)}" for path in named))
    index.settings["sitemaps"] = [website.url("/set.xml")]
    index.crawl()

    in_part = "It could not be read in full as a list of pages"
    assert findings(index, "unreadable", "explanation") == {
        ("/cut.xml", f"{in_part} (its XML is damaged at line 1)."),
        ("/words.txt", f"{in_part} (it is neither a sitemap nor a feed)."),
        ("/torn.gz", "It is damaged."),
        ("/set.xml", "It could not be read."),
    }
    assert findings(index, "broken") == {("/lost.xml",), ("/child.xml",)}

    website["/robots.txt"], website["/sitemap.xml"] = "", sitemap(website, "/")[:-5]
    del index.settings["sitemaps"]
    index.crawl()
    assert findings(index, "unreadable", "detail") == {("/sitemap.xml", "listing")}


def test_ftp_links_are_unchecked_and_lose_their_passwords(index, website, links):
    website.add("/", links=["FTP://me:hunter2@example.org/a", "sftp://example.org/", "mailto:a@example.org", "tel:1"])
    index.crawl()

    assert findings(index, "ftp", "found_on") == {("FTP://example.org/a", "/"), ("sftp://example.org/", "/")}
    assert [links("--fail-on", fault).exit_code for fault in ("malformed", "unchecked")] == [0, 1]


def test_no_reason_hides_a_link_or_the_links_of_its_page(index, website):
    reasons = [reason for reason in Reason if reason.status not in (Status.WARNING, Status.DUPLICATE)]
    website.add("/", links=[f"/{reason}" for reason in reasons])
    index.crawl()
    rows = ", ".join(f"('{website.url(f'/{reason}')}', '{reason.status}', '{reason}')" for reason in reasons)
    index.sql(f"""
        update sitedex.page set status = given.status, reason = given.reason, detail = 'HTTP 500'
        from (values {rows}) as given (url, status, reason) where page.url = given.url""")

    report = link_report(index.engine, "test")

    listed = {index.path(each.url)[1:] for section in report.faults + report.unchecked for each in section.findings}
    without_links = {"empty", "unsupported_type", "moved", "app_redirect"}
    with_stored_links = {"listing", "left_out", "transform_failed", "text_loss", "not_storable"}
    assert set(reasons) - listed == without_links | with_stored_links


def test_a_link_in_a_folder_is_judged_at_the_end_of_all_its_redirects(index, tmp_path):
    for name, target in {"a": "b", "b": "c", "c": "lost", "ping": "pong", "pong": "ping"}.items():
        (tmp_path / f"{name}.html").write_text(f'<meta http-equiv="refresh" content="0; url={target}.html">')
    (tmp_path / "index.html").write_text(article("home", links=["a.html", "ping.html"]))
    index.settings |= {"start_urls": [str(tmp_path)], "base_url": "https://example.org/"}
    index.crawl()
    assert {(row.url, row.reason) for row in index.rows("broken_links")} == {
        ("https://example.org/a.html", "not_found"),
        ("https://example.org/ping.html", "redirect_loop"),
    }


def test_another_sites_soft_404_is_broken_and_an_app_or_a_login_is_not(index, website, new_website):
    honest, plain, to_notice, app, walled = hosts = [new_website() for _ in range(5)]
    script = "<script src=/app.js></script>"
    honest["/withdrawn"] = f"<title>Page not found | Mill</title>{script}<p>Try the search."
    honest["/status/404"] = "<title>404 Not Found</title><p>The status of a missing page."
    honest["/film"] = Response(iter(lambda: b"x" * 1000, None), content_type="application/octet-stream")
    plain.otherwise = lambda visit: f"<title>Mølle</title><p>Vi har ingen side {visit.path} her."
    to_notice.otherwise = redirect("/sorry", 302)
    to_notice["/sorry"] = f"<title>Mill</title>{script}<p>We could not find what you wanted."
    app.otherwise = f"<title>Mill</title>{script}<a href=/about>About</a><p>Welcome to the mill."
    walled.otherwise = LOGIN
    for host in plain, to_notice:
        host.add("/real", links=["/deeper"])
    broken = [honest.url("/withdrawn"), plain.url("/lost"), to_notice.url("/lost")]
    working = [*map(honest.url, ["/status/404", "/film"]), plain.url(), *(host.url("/real") for host in hosts[1:])]
    website.add("/", links=broken + working)
    index.settings |= CHECKS
    index.crawl()

    assert findings(index, "broken", "detail") == {(url, "soft_404") for url in broken}
    assert findings(index, "external", "explanation") > {(url, "It works.") for url in working}
    assert [visit.path for visit in app.visits] == ["/robots.txt", "/real"]
    assert (plain.visits_to("/deeper"), index.paths) == ([], {"/"})


def test_a_limit_is_on_urls_and_says_what_it_left_out(index, website, links):
    for path in website.fill(7):
        website.add(path, extra='<footer><a href="/z-footer">Imprint</a></footer>')
    website.add("/p0", links=["/z-footer", "/a", "/b"])
    index.crawl()

    report = link_report(index.engine, "test", max_urls=2, max_referrers=4)

    (broken,) = report.faults
    assert [(index.path(each[0].url), len(each), each[0].referrers) for each in broken.by_url] == [
        ("/z-footer", 4, 7),
        ("/a", 1, 1),
    ]
    text = " ".join(LexborHTMLParser("".join(link_report_page(report))).body.text().split())
    for words in ("Broken links 3 links.", "7 pages", "3 more pages not listed", "1 more link not listed", "csv"):
        assert words in text
    assert "and on 2 more pages, 7 in all" in links().stdout
    assert sum(row["section"] == "broken" for row in json.loads(links("--format", "json").stdout)) == 9


def test_what_was_not_checked_is_counted_by_cause_and_is_no_success(index, website, new_website, links):
    outside = new_website()
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /closed", content_type="text/plain")
    website["/out"] = redirect(outside.url("/b"))
    targets = ["/closed", "/out", "/basket", outside.url("/a"), "/p1", "/p2"]
    website.add("/", links=targets, extra='<a rel="nofollow" href="/shy">Shy</a>')
    website.add("/p1")
    website.add("/p2")
    index.settings |= {"exclude": "basket", "max_pages": 3}

    def unchecked():
        return {section.kind.name: section.total for section in link_report(index.engine, "test").unchecked}

    index.crawl()
    assert unchecked() == {"limit": 2, "robots": 1, "nofollow": 1, "rule": 1, "external_off": 2}
    page = LexborHTMLParser(links("--format", "html").stdout)
    assert (page.css(".fine"), page.css_first(".tallies").text().strip()) == ([], "7Not checked")
    assert "check_assets" in page.body.text()
    assert (links().exit_code, links("--fail-on", "broken").exit_code) == (0, 1)

    index.settings["max_pages"] = 10
    index.crawl()
    assert "limit" not in unchecked()
    assert [links("--fail-on", fault).exit_code for fault in ("broken", "unchecked")] == [0, 1]


def test_a_topics_pages_have_no_checked_links(index, website, links):
    website.add("/", "A tidal turbine.", links=["/lost"])
    explore(index)
    explore(index, "cheese")  # The page is off this topic, and stays a result of the first.

    result = links("--format", "json", "--fail-on", "broken")

    assert (result.exit_code, "No link was checked" in result.stderr) == (1, True)
    assert json.loads(result.stdout)[0]["detail"] == "links_not_read"


def test_a_failed_lookup_a_bad_certificate_and_a_bot_wall_are_told_in_words(
    index, website, new_website, links, tmp_path, monkeypatch
):
    def look_up(host, *arguments, look_up=socket.getaddrinfo, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    forged, walled = new_website(Authority(tmp_path).server()), new_website()
    walled["/"] = Response("Just a moment...", 403, {"cf-mitigated": "challenge"})
    causes = {
        "http://no-such-host.invalid/": ("unreachable", "host name was not found"),
        forged.url(): ("unreachable", "certificate"),
        walled.url(): ("blocked", "human"),
    }
    website.add("/", links=causes)
    index.settings |= CHECKS | {"fetch_retries": 0}
    index.crawl()
    pages = Pages(index.engine)

    for report in (links("--format", "html").stdout, pages("/links").response.text):
        for url, (section, words) in causes.items():
            (row,) = (row for row in LexborHTMLParser(report).css(f"#{section} tbody tr") if url in row.text())
            assert words in row.text()
            assert "_" not in row.text()

    for number, (url, (_, words)) in enumerate(causes.items()):
        index.settings |= {"name": f"start{number}", "start_urls": [url]}
        assert words in pages("/crawl", crawl_id=index.crawl().crawl_id).texts(".notice")[0]


def test_the_rows_that_a_report_reads_grow_with_the_site_and_no_faster(index):
    rows_read = "select sum(seq_tup_read + coalesce(idx_tup_fetch, 0)) from pg_stat_xact_user_tables"
    reads = []
    for size in (200, 2000):
        index.settings["name"] = name = f"site{size}"
        run = open_run(index.context, Job(site=name))
        # A tenth of the URLs are missing, and a tenth redirect. Each page has two in its footer, and a lost fragment.
        index.sql(f"""
            insert into sitedex.page (
                id, site_id, crawl_id, url, host, role, found_via, depth, in_sitemap, checked_at,
                status, reason, redirects
            ) overriding system value
            select n, {run.site_id}, {run.crawl_id}, 'http://a/' || n, 'a', 'page', 'link', 1, true, now(),
                coalesce((array['gone', 'redirected'])[mod(n, 10)], 'indexed'),
                (array['not_found', 'moved'])[mod(n, 10)],
                case mod(n, 10) when 2 then array['http://a/' || n + 1] end
            from generate_series({size} + 1, 2 * {size}) as n;
            insert into sitedex.anchor_list select id, 'here' from sitedex.page where id > {size};
            insert into sitedex.link (source_id, target_id, anchor_text, fragments)
            select id, unnest(array[{size} + 1, {size} + 2, least(id + 3, 2 * {size})]), '', 'lost'
            from sitedex.page where id > {size};
            analyze sitedex.page, sitedex.link, sitedex.anchor_list""")
        index.engine.dispose()  # A new connection has read nothing yet.
        listen(
            index.engine, "rollback", lambda ending: reads.append(ending.exec_driver_sql(rows_read).scalar()), once=True
        )

        report = link_report(index.engine, name, 10, 10)

        assert report.faults[0].total == size // 10
    assert reads[0] < reads[1] < 15 * reads[0]
