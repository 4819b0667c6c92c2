"""A crawl requests nothing that could change its site, and stores no token or session id."""

from itertools import count

import pytest

from sitedex.job import Addition, JobKind
from tests.support.website import Response, article, redirect

TOKEN = "a81f7c20d94be6530b7e"
REVERT = f"/doku.php?id=rota&do=revert&sectok={TOKEN}"
MARKS = [
    'data-method="post"',
    'data-confirm="Sure?"',
    'data-turbo-method="delete"',
    'hx-delete="/x"',
    "onclick=\"return confirm('Sure?')\"",
]


def requested(website):
    return {visit.path for visit in website.visits} - {"/robots.txt", "/sitemap.xml"}


def test_no_way_leads_to_an_action(index, website, new_website):
    other = new_website()
    index.settings |= {"respect_robots": False, "check_external_links": True, "check_assets": True}
    index.settings["allowed_networks"] = ["127.0.0.0/8"]
    website.add(
        "/",
        f'Please <a href="{REVERT}">revert</a> it. <img src="/pixel?action=delete&id=1">',
        links=["/hop", "/refresh", "/help/delete-your-account", other.url("/list?unsubscribe=1")],
    )
    website["/sitemap.xml"] = f"<urlset><url><loc>{website.url('/a?op=trash')}</loc></url></urlset>"
    website["/hop"] = redirect(f"/post.php?_wpnonce={TOKEN}", 302)
    website["/refresh"] = article("refresh", head=f'<meta http-equiv="refresh" content="0; url=/b?sesskey={TOKEN}">')
    website.add("/help/delete-your-account")

    assert index.crawl().status == "succeeded"
    index.crawl()

    assert not [path for path in requested(website) if "?" in path]
    assert not requested(other)
    assert index.paths == {"/", "/help/delete-your-account"}
    assert index.state(REVERT.removesuffix(TOKEN)) == ("skipped", "action_link")
    assert TOKEN not in index.everything_stored()
    assert "Please revert it." in index.rows("sections")[0].markdown


def test_a_person_cannot_ask_for_an_action_either(index, website):
    index.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/a?do=delete")),))
    index.settings["start_urls"] = [website.url(REVERT)]
    assert index.crawl().reason == "start_unreadable"
    assert not requested(website)


def test_a_marked_link_is_left_alone_unless_a_plain_one_leads_there_too(index, website):
    marked = "".join(f'<a href="/act{n}?token={TOKEN}" {mark}>Go</a>' for n, mark in enumerate(MARKS))
    both = '<a href="/notes/4" data-method="delete">Destroy</a> <a href="/list" data-method="get">List</a>'
    website.add("/", f"Each of these buttons does something to the rota: {marked}", extra=both)
    website.add("/list", links=["/notes/4"])
    website.add("/notes/4")

    for _ in range(2):
        index.crawl()
        assert index.paths == {"/", "/list", "/notes/4"}

    assert not [path for path in requested(website) if path.startswith("/act")]
    assert {index.state(f"/act{n}?token=") for n in range(len(MARKS))} == {("skipped", "action_link")}
    assert "to the rota: Go" in index.documents["/"].content
    assert TOKEN not in index.everything_stored()


def test_an_order_in_a_path_is_left_alone_unless_the_sitemap_lists_it(index, website):
    index.settings |= {"respect_robots": False, "headers": {"Authorization": "Bearer 1"}}
    orders = ["/cart/clear", "/wiki/revert/Rota", "/posts/hello/delete"]
    pages = ["/api/reference/delete", "/wiki/Revert", "/backups/restore"]
    website.add("/", links=[*orders, *pages, "/hop"], extra='<a href="/posts/hello/like" rel="nofollow">+1</a>')
    website["/hop"] = redirect("/users/ann/ban", 302)
    website["/sitemap.xml"] = f"<urlset><url><loc>{website.url('/backups/restore')}</loc></url></urlset>"
    for path in pages:
        website.add(path)

    for _ in range(2):
        index.crawl()
        assert index.paths == {"/", *pages}

    orders += ["/posts/hello/like", "/users/ann/ban"]
    assert requested(website).isdisjoint(orders)
    assert {index.state(path) for path in orders} == {("skipped", "action_link")}


def test_a_known_url_is_no_longer_requested_once_its_link_has_a_mark(index, website):
    website.add("/", links=["/archive-it"])
    website["/archive-it"] = redirect("/", 302)
    index.crawl()
    website.add("/", extra='<a href="/archive-it" data-confirm="Sure?">Archive</a>')
    index.crawl()
    index.crawl()
    website.visits.clear()

    index.crawl()

    assert not website.visits_to("/archive-it")
    assert index.state("/archive-it") == ("skipped", "action_link")


@pytest.mark.parametrize("answer", [redirect("/", 302), article("archived")])
def test_a_link_that_was_read_by_other_rules_is_read_again_before_it_is_followed(index, website, answer):
    website.add("/", links=["/unlinked", "/mended", "/deleted"])
    website.add("/unlinked", links=["/archive-it"])
    website.add("/deleted")
    website["/archive-it"] = answer
    index.crawl()
    index.sql("update sitedex.page set scan_rules = 'older'")
    website.add("/", links=["/mended"])
    website.add("/unlinked", extra='<a href="/archive-it" data-confirm="Sure?">Archive</a>')
    del website["/deleted"]
    website.add("/mended")
    website.visits.clear()

    index.crawl()

    assert not website.visits_to("/archive-it")
    assert (index.state("/archive-it"), index.paths) == (("skipped", "action_link"), {"/", "/mended", "/unlinked"})


@pytest.mark.parametrize(("settings", "is_requested"), [({}, True), ({"headers": {"Cookie": "session=1"}}, False)])
def test_a_logout_link_is_left_alone_where_there_is_a_session(index, website, settings, is_requested):
    index.settings |= settings
    website.add("/", links=["/logout", "/bye"])
    website["/bye"] = redirect("/logout", 302)
    index.crawl()
    assert bool(website.visits_to("/logout")) is is_requested


def test_a_new_session_id_in_a_pages_links_is_no_change(index, website):
    sessions = (f"{TOKEN}{number}" for number in count())
    links = (
        '<a href="/;jsessionid={0}#top">Start</a> <a href="/?PHPSESSID={0}">Rota</a> <a href="#/a?PHPSESSID={0}">A</a>'
        '<a href="mailto:?body=/a;jsessionid={0}">Share</a> <a href="http://[a/;jsessionid={0}">B</a>'
        '<a href="/c">C</a>'
    )
    website["/"] = lambda _: article("home", links.format(next(sessions)))
    website["/c"] = redirect(f"http://[c/;jsessionid={TOKEN}", 302)

    index.crawl()
    index.crawl()

    assert f"[Start]({website.url()}#top) [Rota]({website.url()})" in index.rows("sections")[0].markdown
    assert TOKEN not in index.everything_stored()
    assert [row.change for row in index.rows("changes")] == ["added"]


def test_a_cookies_value_or_the_pages_own_token_is_a_secret_under_any_key(index, website):
    session, record = "q8Zr4TT1x0mmLw27Ku", "7c9e6679-7425-40de-944b-e07fc1f90ae7"
    index.settings["headers"] = {"Cookie": f"lang=en-GB-1996; id={session}"}
    links = [f"/a?s={session}&amp;lang=en-GB-1996", f"/hop?s={session}", f"/fire?sk={TOKEN}", f"/fire/{TOKEN}"]
    text = " ".join(f'<a href="{link}">Rota</a>' for link in links)
    website.add("/", text, head=f'<meta name="csrf-token" content="{TOKEN}">')
    website.add("/a?lang=en-GB-1996", links=[f"/c?id={record}"])
    website["/hop"] = redirect(f"/b?s={session}", 302)
    website[f"/b?s={session}"] = website["/b"] = article("b")
    website[f"/c?id={record}"] = Response(
        article("c", links=[f"/d?id={record}"]), headers={"Set-Cookie": f"last_seen={record}"}
    )
    website.add(f"/d?id={record}")
    website["/sitemap.xml"] = f"<urlset><url><loc>{website.url(f'/b?s={session}')}</loc></url></urlset>"

    for _ in range(2):
        index.crawl()
        assert index.paths == {"/", "/a?lang=en-GB-1996", "/b", f"/c?id={record}", f"/d?id={record}"}

    assert not [path for path in requested(website) if "fire" in path]
    stored = index.everything_stored() + str(index.rows("sections"))
    assert [secret for secret in (session, TOKEN) if secret in stored] == []
