"""One login, without a crawl."""

from urllib.parse import parse_qsl

import pytest

from sitedex.cli import doctor_checks
from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.fetch.trial import Trial
from sitedex.inputs.logins import Login
from sitedex.preview import preview_url
from sitedex.reasons import Rejected
from tests.support.website import Response, article, redirect

LOGIN = Login("staff", user="ann", password="quince")
FIELDS = '<input name="user"><input type="password" name="pw">'
FORM = f'<form method="post" action="/in">{FIELDS}</form>'
WELCOME = redirect("/", 302, **{"Set-Cookie": "sid=1"})


def site_of(website, **login):
    return Site(name="a", start_urls=[website.url()], conn_id="staff", login={"url": website.url("/login"), **login})


def failure(website, **login):
    keeper = Trial(site_of(website, **login), lambda _: LOGIN).keeper
    for _ in range(2):
        try:
            keeper.ticket()
        except Rejected:
            continue
    return keeper.failure


def posts(website):
    return [(visit.path, dict(parse_qsl(visit.body.decode()))) for visit in website.visits if visit.method == "POST"]


def test_the_login_form_is_told_from_its_neighbours(website):
    website["/in"] = WELCOME
    website["/login"] = (
        '<form action="/search"><input name="q"></form><form method="post" action="/news"><input type="email" name="e">'
        f'</form><form method="post" action="/join">{FIELDS}<input type="password" name="again"></form>{FORM}'
    )
    assert (failure(website), posts(website)) == (None, [("/in", {"user": "ann", "pw": "quince"})])
    headers = website.visits_to("/in")[0].headers
    assert (headers["Origin"], headers["Referer"]) == (website.origin, website.url("/login"))


def test_settings_name_the_fields_and_add_to_them(website):
    website["/in"] = WELCOME
    website["/login"] = FORM.replace("</form>", '<input name="a"><input name="b"><input name="realm" value="x">')
    assert failure(website, user_field="a", password_field="b", fields={"realm": "y", "more": "z"}) is None
    assert posts(website) == [("/in", {"a": "ann", "b": "quince", "realm": "y", "more": "z"})]


def test_the_name_first_and_then_the_password(website):
    website["/login"] = '<form method="post" action="/login/name"><input name="user"></form>'
    website["/login/name"] = '<form method="post" action="/in"><input type="password" name="pw"></form>'
    website["/in"] = WELCOME
    assert (failure(website), posts(website)) == (None, [("/login/name", {"user": "ann"}), ("/in", {"pw": "quince"})])


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Response(status=404), "HTTP 404"),
        (Response(status=503), "could not be reached: HTTP 503"),
        ('<div id="app"></div>', "set render"),
        (FORM.replace("post", "get"), "not sent by POST"),
    ],
)
def test_without_a_usable_form_no_password_is_sent(website, page, cause):
    website["/login"] = page
    assert cause in failure(website)
    assert [visit.path for visit in website.visits] == ["/login"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(redirect("/login", 302), "form again"), (Response(status=401), "HTTP 401"), ("<p>No.", "set no cookie")],
)
def test_a_refused_password_is_sent_once(website, answer, cause):
    website["/login"], website["/in"] = FORM, answer
    assert (cause in failure(website), len(posts(website))) == (True, 1)


def test_the_password_goes_to_no_third_host(website, new_website):
    other = new_website()
    website["/in"] = redirect(other.url("/in?code=quince"), 307)
    for website["/login"] in FORM, FORM.replace("/in", other.url("/in")), redirect(other.url("/in"), 302):
        assert (
            failure(website)
            == f"the login leads to {other.url('/in')}, which is on neither the site's host nor the login's"
        )
    assert other.visits == []


def test_doctor_and_preview_log_in(website, monkeypatch):
    monkeypatch.setattr(doctor_checks, "login_for", lambda _: LOGIN)
    website["/login"], website["/in"] = FORM, WELCOME
    website["/"] = lambda visit: article("home", "Pears.") if visit.headers["Cookie"] else redirect("/login", 302)
    site = site_of(website)
    assert [check() for _, check in doctor_checks.site_checks(site)][1:] == ["it was accepted", "it answers"]
    assert preview_url(website.url(), site, lambda _: LOGIN).content.startswith("Pears.")

    website["/in"] = FORM
    with pytest.raises(UsageError, match="'staff' was not accepted"):
        dict(doctor_checks.site_checks(site))["login"]()
    with pytest.raises(UsageError, match="'staff' was not accepted"):
        preview_url(website.url(), site, lambda _: LOGIN)
