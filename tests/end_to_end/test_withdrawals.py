"""What a site's owner has taken back leaves the index, with the words that its links gave to others."""

from urllib.parse import quote

import pytest

from sitedex.admin.takedown import remove_urls
from sitedex.job import Addition, JobKind
from tests.support.website import HANG_UP, Response, article, filler, redirect

LOGIN_FORM = '<title>Log in</title><form method="post"><input name="user"><input type="password"></form>'
REFUSALS = [
    Response(status=401),
    Response(status=403),
    redirect("/login", 302),
    redirect("/members-only", 302),
    LOGIN_FORM,
    '<title>Club</title><p>You must be logged in to view this page. <a href="/login">Go</a>',
    lambda visit: redirect(f"/portti?takaisin={quote(visit.path, safe='')}", 302),
    "",
    "<html><body></body></html>",
    Response(b"%PDF-1.4 no more than this", content_type="application/pdf"),
    Response(b"\0" * 20, content_type="video/mp4"),
    article("long", "word " * 30_000),
]
OUTAGES = [
    Response(status=500),
    HANG_UP,
    redirect("/maintenance.html", 302),
    Response(status=403, headers={"cf-mitigated": "challenge"}),
    "<title>Just a moment...</title><p>Checking your browser.",
]


@pytest.mark.parametrize("recrawl", ["always", "adaptive"])
def test_a_refusal_removes_a_document_the_second_time_and_an_outage_never(index, website, recrawl):
    paths = website.fill(40)
    website["/login"] = LOGIN_FORM
    website["/members-only"] = article("members", head='<meta name="robots" content="noindex">')
    index.settings |= {
        "max_bytes": 100_000,
        "fetch_retries": 0,
        "exclude": ["portti", "maintenance"],
        "max_delete_share": 0.5,
    }
    index.crawl()
    website.answers |= dict(zip(paths, [Response(status=451), *REFUSALS, *OUTAGES], strict=False))

    assert index.crawl().removed == 1
    assert index.paths == {"/", *paths[1:]}

    index.settings |= {"recrawl": recrawl, "max_recheck_days": 1}
    index.sql("update sitedex.page set recheck_interval = '1 day'")
    index.sql("update sitedex.page set checked_at = now() - '2 days'::interval where reason is null")
    assert index.crawl().status == "succeeded"
    assert index.paths == {"/", *paths[1 + len(REFUSALS) :]}

    website.fill(40)
    index.settings["recrawl"] = "always"
    index.crawl()
    assert index.paths == {"/", *paths}


def test_refusals_count_only_in_a_row_and_in_a_healthy_site(index, website):
    paths = website.fill(4)
    index.crawl()
    for refused in (paths[:1], [], paths[:1], [], paths, paths, paths[:1]):
        website.fill(4)
        website.answers |= dict.fromkeys(refused, Response(status=403))
        summary = index.crawl(allow_deletions=True)
        assert (summary.reason, summary.removed) == ("outage" if refused == paths else None, 0)


def test_refusals_are_under_the_brake(index, website):
    paths = website.fill(30)
    index.crawl()
    website.answers |= dict.fromkeys(paths[:6], Response(status=403)) | dict.fromkeys(paths[6:17], Response(status=451))

    assert [index.crawl().held for _ in range(2)] == [11, 17]
    assert index.crawl(allow_deletions=True).removed == 17


def test_pages_that_redirect_to_a_readable_notice_go_the_second_time_under_the_brake(index, website):
    paths = website.fill(30)
    index.crawl()
    website.add("/members-only")
    website.answers |= dict.fromkeys(paths[:6], redirect("/members-only", 302))
    assert index.crawl().removed == 0

    website.answers |= dict.fromkeys(paths[6:12], Response(status=404))
    assert index.crawl().held == 12

    for path in paths[6:12]:
        website.add(path)
    assert (index.crawl().removed, index.paths) == (6, {"/", "/members-only", *paths[6:]})


def test_a_copy_takes_the_place_of_a_refused_page(index, website):
    website.add("/", links=["/a", "/a-copy", "/b"])
    website.add("/b")
    website["/a"] = website["/a-copy"] = article("a")
    index.crawl()
    website["/a"] = Response(status=403)
    index.crawl()
    assert index.crawl().status == "succeeded"
    assert index.paths == {"/", "/b", "/a-copy"}


def test_a_site_that_is_all_noindex_loses_its_documents_and_fails(index, website):
    website.add("/")
    index.crawl()
    website.add("/", head='<meta name="robots" content="noindex,nofollow">', links=["/a"])
    website.add("/a")
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /private", content_type="text/plain")

    summary = index.crawl()
    assert (summary.status, summary.removed, index.paths) == ("failed", 1, set())
    assert "respect_noindex" in summary.message
    assert index.crawl(kind=JobKind.ADD, additions=(Addition(website.url()),)).status == "succeeded"

    website.add("/a", links=["/private"])
    index.settings["respect_noindex"] = False
    assert index.crawl().status == "succeeded"
    assert (index.paths, index.state("/private")) == ({"/", "/a"}, ("skipped", "robots_disallowed"))


SECRET_LINKS = '<a href="/hop">Quillfeather dismissed</a> <a href="/list.txt">Complaint against Marchbanks</a>'


@pytest.fixture
def with_a_secret(index, website):
    website.add("/", '<a href="/canteen">Refectory</a>', links=["/secret"])
    website.add("/secret", SECRET_LINKS)
    website["/hop"] = redirect("/canteen")
    website.add("/canteen")
    website["/list.txt"] = Response(f"Marmalade. {filler('list')}", content_type="text/plain")


def assert_no_secret(index):
    for query in ["quillfeather", "quillf", "quilfeather", "marchbanks", '"against marchbanks"']:
        assert index.sql("select url from sitedex.find(%s, typing => true)", query) == [], query
    assert index.sql("select from sitedex.word where word in ('quillfeather', 'marchbanks')") == []
    assert "marchbank" not in str(index.rows("documents") + index.rows("sections")).lower()
    assert index.documents["/list.txt"].title == "list.txt"
    assert index.find("marmalade list") == {"/list.txt"}
    assert index.find("refectory") == {"/", "/canteen"}


def test_a_takedown_takes_only_the_titles_that_its_links_gave(index, website):
    website.add("/", links=["/secret"])
    website.add("/secret", '<a href="/untitled">Marchbanks</a> <a href="/titled.md">Minutes</a>')
    website["/untitled"] = Response(f"<p>{filler('untitled')}")
    website["/titled.md"] = Response(f"# Minutes\n\n{filler('titled')}", content_type="text/markdown")
    index.crawl()
    assert index.documents["/untitled"].title == "Marchbanks"

    remove_urls(index.engine, [website.url("/secret")], None)

    assert [index.documents[path].title for path in ["/untitled", "/titled.md"]] == ["untitled", "Minutes"]


@pytest.mark.usefixtures("with_a_secret")
def test_a_takedown_takes_the_words_of_its_links_at_once_and_for_good(index, website):
    index.crawl()
    assert index.find("quillfeather") == {"/secret", "/canteen"}
    assert index.documents["/list.txt"].title == "Complaint against Marchbanks"

    remove_urls(index.engine, [website.url("/secret")], None)

    assert_no_secret(index)
    assert [(index.path(row.url), row.change) for row in index.rows("changes", "change_id")[-2:]] == [
        ("/list.txt", "changed"),
        ("/secret", "removed"),
    ]
    for kind in (JobKind.REINDEX, JobKind.CRAWL):
        index.crawl(kind=kind)
        assert_no_secret(index)


@pytest.mark.usefixtures("with_a_secret")
@pytest.mark.parametrize(
    ("answer", "crawls_before"),
    [
        (Response(status=404), 1),
        (Response(status=451), 1),
        (article("secret", SECRET_LINKS, head='<meta name="robots" content="noindex">'), 1),
        (article("secret", SECRET_LINKS, head='<meta name="robots" content="noindex">'), 0),
    ],
)
def test_so_does_a_page_that_a_crawl_finds_withdrawn(index, website, answer, crawls_before):
    for _ in range(crawls_before):
        index.crawl()
    website["/secret"] = answer
    for _ in range(2):
        index.crawl()
        assert_no_secret(index)


@pytest.mark.usefixtures("with_a_secret")
@pytest.mark.parametrize(("verdict", "crawls_before"), [("None", 0), ("None", 1), ("1 / 0", 0)])
def test_so_does_a_page_that_the_transform_keeps_out(index, website, tmp_path, monkeypatch, verdict, crawls_before):
    for _ in range(crawls_before):
        index.crawl()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.py").write_text(f"def run(d):\n    return {verdict} if 'secret' in d.url else d\n")
    index.settings["transform"] = "rules.run"
    for _ in range(2):
        index.crawl()
        assert_no_secret(index)

    website.add("/", '<a href="/canteen">Refectory</a> Edited.', links=["/secret"])
    assert index.crawl().loaded == 1

    del index.settings["transform"]
    for _ in range(2):
        index.crawl(kind=JobKind.REINDEX)
    assert index.find("quillfeather") == {"/secret", "/canteen"}
