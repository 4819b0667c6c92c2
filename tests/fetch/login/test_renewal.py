"""Whole crawls of a site behind a form."""

import logging
from dataclasses import replace

import pytest

from tests.support.intranet import FORM, Intranet
from tests.support.website import Response, article, redirect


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
