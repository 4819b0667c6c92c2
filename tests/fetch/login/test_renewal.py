"""Whole crawls of a site behind a form."""

import logging
from dataclasses import replace

import pytest

from tests.support.intranet import FORM, Intranet
from tests.support.website import Response, article, filler, redirect


def test_one_login_serves_the_crawl_and_its_secrets_stay_with_the_site(index, website, new_website, caplog):
    caplog.set_level(logging.DEBUG)
    intranet, other = Intranet(index), new_website()
    index.settings |= {"check_external_links": True, "allowed_networks": "127.0.0.1/32"}
    links = [*intranet.paths, "/logout", "/leave", "/away", "/login?next=x", other.url("/linked")]
    intranet.add("/", links=links, extra='<a href="/account?step=9">Sign out</a>')
    intranet.add("/leave", redirect("/logout", 302))
    intranet.add("/away", redirect(other.url("/landing"), 302))
    index.settings["include"] = r"^http://127\.0\.0\.1:\d+/(?!linked)"

    assert index.crawl().status == "succeeded"

    assert (index.paths, intranet.logins) == ({"/", *intranet.paths}, 1)
    for path in "/logout", "/account?step=9", "/login?next=x":
        assert (index.state(path), website.visits_to(path)) == (("skipped", "login_link"), [])
    assert not any(visit.headers["Authorization"] for visit in website.visits)
    assert {"/linked", "/landing"} <= {visit.path for visit in other.visits}
    assert {visit.headers["Cookie"] for visit in other.visits} == {None}
    assert "quince" not in index.everything_stored() + caplog.text


def test_a_session_that_ends_is_renewed_however_the_site_shows_it(index, subtests):
    intranet = Intranet(index, pages=8)
    intranet.session_length = 6
    answers = {
        "missing": Response(status=404),
        "redirect": intranet.to_strangers,
        "form": FORM,
        "403": Response(status=403),
        "sent to a public page": redirect("/public", 302),
    }
    index.website.add("/public")
    for name, intranet.to_strangers in answers.items():
        with subtests.test(name):
            assert index.crawl().status == "succeeded"
            assert {index.state(path) for path in intranet.paths} == {("indexed", None)}


def test_pages_that_the_account_may_not_see_cost_no_login_each(index):
    intranet = Intranet(index, pages=30)
    for path in intranet.paths[::3]:
        intranet.add(path, Response(status=403))
    index.crawl()
    assert (len(index.paths), intranet.logins) == (21, 2)


def test_a_cookie_that_the_site_replaces_is_kept(index, website):
    intranet = Intranet(index)
    intranet.session_length = 1
    index.settings["concurrency"] = 1
    for path in "/", *intranet.paths:
        new_cookie = {"Set-Cookie": f"sid={intranet.new_session()}; Path=/"}
        intranet.add(path, Response(article(path, links=intranet.paths), headers=new_cookie))
    index.crawl()
    assert (len(index.paths), intranet.logins) == (5, 1)


@pytest.mark.parametrize(
    ("refusal", "tries", "cause"),
    [
        (FORM, 1, "shows the form again"),
        (redirect("/welcome", 302), 2, "still asks"),
    ],
)
def test_a_wrong_password_fails_the_crawl_and_removes_nothing(index, refusal, tries, cause):
    intranet = Intranet(index)
    index.crawl()
    intranet.to_wrong_password = refusal
    index.connections["staff"] = replace(index.connections["staff"], password="quince")
    crawl = index.crawl()
    assert (crawl.status, crawl.reason, intranet.logins - 1) == ("failed", "login_failed", tries)
    assert cause in crawl.message
    assert "'staff'" in crawl.message
    assert index.paths == {"/", *intranet.paths}


def under_its_own_title(visit):
    return f"<title>Sivu {visit.path[1:]}x</title><p>Istuntosi on päättynyt, eikä tätä sivua voi näyttää."


NOTICES = {
    "with a link": '<title>Login required</title><p>Please <a href="/login">log in</a>.',
    "in Finnish": "<title>Istunto päättyi</title><p>Kirjaudu uudelleen sisään.",
    "under the page's title": under_its_own_title,
    "in a long template": f'<p>Oturum sona erdi. <a href="/login">Giriş</a><div>{filler("menu", 12)}</div>',
    "a script's redirect": "<script>location = '/portti'</script>",
    "a meta redirect": '<meta http-equiv="refresh" content="0; url=/ohi">',
    "a 301": redirect("/ohi"),
}


def intranet_with(index, notice):
    intranet = Intranet(index, pages=8)
    intranet.to_strangers = NOTICES[notice]
    index.website["/ohi"] = article("ohi", "Istunto päättyi.")
    return intranet


@pytest.mark.parametrize("notice", NOTICES)
def test_a_session_that_ends_in_a_notice_loses_no_page(index, notice):
    intranet = intranet_with(index, notice)
    intranet.session_length = 6
    for _ in range(2):
        assert index.crawl().status == "succeeded"
        assert index.paths == {"/", *intranet.paths}
        assert {index.state(path) for path in intranet.paths} == {("indexed", None)}
        assert all(filler(path) in document.content for path, document in index.documents.items())


@pytest.mark.parametrize("notice", NOTICES)
def test_a_cookie_that_has_expired_fails_the_crawl_and_keeps_the_documents(index, notice):
    intranet = intranet_with(index, notice)
    session = intranet.new_session()
    del index.settings["conn_id"], index.settings["login"]
    index.settings["headers"] = {"Cookie": f"sid={session}"}
    assert index.crawl().status == "succeeded"
    for pages_left in 7, 0:
        intranet.sessions[session] = intranet.session_length - pages_left
        crawl = index.crawl()
        assert (crawl.status, crawl.reason) == ("failed", "login_failed")
        assert "Cookie header" in crawl.message
        assert index.paths == {"/", *intranet.paths}
        assert all(filler(path) in document.content for path, document in index.documents.items())


@pytest.mark.parametrize("has_login", [True, False])
def test_short_moved_and_edited_pages_do_not_end_a_session(index, has_login):
    intranet = Intranet(index, pages=8)
    if not has_login:
        del index.settings["conn_id"], index.settings["login"]
        index.settings["headers"] = {"Cookie": f"sid={intranet.new_session()}"}
    index.crawl()
    intranet.add("/", "<nav><a href=/p0>Rota</a></nav><p>The office opens at nine.")
    intranet.add("/p0", "<p>The office closes at five.")
    intranet.add("/p1", '<title>How to log in</title><p>Use your staff name on <a href="/login">the form</a>.')
    intranet.add("/p2", redirect("/"))
    intranet.add("/p3", redirect("/"))
    intranet.add("/p4", text="Edited.")
    intranet.add("/p5", Response(status=404))

    assert index.crawl().status == "succeeded"

    assert index.paths == {"/", "/p0", "/p1", "/p4", "/p6", "/p7"}
    assert (index.find("closes"), index.find("edited")) == ({"/p0"}, {"/p4"})
    assert intranet.logins <= 3


def test_a_public_start_page_shows_that_a_cookie_expired_between_crawls(index, website):
    intranet = Intranet(index, pages=2)
    session = intranet.new_session()
    del index.settings["conn_id"], index.settings["login"]
    index.settings["headers"] = {"Cookie": f"sid={session}"}
    public = [f"/public{number}" for number in range(4)]
    for path in public:
        website.add(path)
    website.add("/", links=[*public, *intranet.paths, "/logout"])
    index.crawl()
    intranet.add("/p0", Response(status=403))
    assert [index.crawl().removed for _ in range(2)] == [0, 1]

    intranet.sessions.clear()
    website.add("/", links=[*public, "/login"])

    assert [index.crawl().reason for _ in range(2)] == ["login_failed"] * 2
    assert "/p1" in index.paths


@pytest.mark.parametrize(
    "to_strangers",
    [redirect("/login", 302), Response(status=404), NOTICES["under the page's title"], NOTICES["in a long template"]],
)
def test_so_does_a_cookie_that_opens_no_page_where_nothing_links_to_a_logout(index, website, to_strangers):
    intranet = Intranet(index, pages=3)
    intranet.to_strangers = to_strangers
    del index.settings["conn_id"], index.settings["login"]
    index.settings["headers"] = {"Cookie": f"consent=yes; sid={intranet.new_session()}"}
    public = [f"/news{number}" for number in range(6)]
    for path in public:
        website.add(path)
    website.add("/", links=[*public, *intranet.paths])
    index.crawl()
    del website["/news4"], website["/news5"]
    assert index.crawl().removed == 2
    before = index.documents

    intranet.sessions.clear()

    assert [index.crawl().reason for _ in range(2)] == ["login_failed"] * 2
    assert index.documents == before


def test_a_cookie_that_is_no_session_needs_no_proof(index, website):
    index.settings["headers"] = {"Cookie": "consent=yes"}
    website.fill(4)
    index.crawl()
    website["/p2"] = Response(status=403)
    assert [index.crawl().removed for _ in range(2)] == [0, 1]
