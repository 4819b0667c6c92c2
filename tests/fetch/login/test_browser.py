"""Logins in real Chromium. Each costs a browser, so each test tries several things at once."""

import json
from contextlib import closing
from urllib.parse import parse_qsl

import pytest

from sitedex.config import Site
from sitedex.fetch.sources.browser import page_load
from sitedex.fetch.trial import Trial
from sitedex.inputs.logins import Login
from sitedex.reasons import Rejected
from tests.support.app import App, browser_processes, data, script
from tests.support.command import PATIENCE_SECONDS
from tests.support.intranet import PASSWORD
from tests.support.website import Response, Website, article, filler, redirect

pytestmark = pytest.mark.heavy

# Without a form element or names, and with a button that only typing enables.
APP = """
const app = document.getElementById("app");
async function show() {
  if (!localStorage.token) {
    app.innerHTML = `<input type=search><h1>Sign in</h1><input id=who><input type=password id=secret>
      <button>Show</button><button id=go disabled>Sign in</button>`;
    fetch("$OTHER/early").catch(() => {});
    secret.onkeyup = () => go.disabled = false;
    go.onclick = async () => {
      fetch(`$OTHER/keys/${secret.value}`).catch(() => {});
      const reply = await fetch("/session", {method: "POST", body: JSON.stringify([who.value, secret.value])});
      if (!reply.ok) return;
      localStorage.token = await reply.json();
      sessionStorage.team = "staff";
      await Promise.allSettled([fetch("/logout"), fetch("/notes?action=delete&id=4")]);
      app.innerHTML = "Welcome";
    };
    return;
  }
  fetch(`$OTHER/track?user=${btoa(localStorage.token)}`).catch(() => {});
  fetch("$OTHER/weather", {credentials: "include"}).catch(() => {});
  const headers = {Authorization: localStorage.token, "X-Team": sessionStorage.team, "X-Readable": document.cookie};
  const reply = await fetch(`/api${location.hash.slice(1) || "/"}`, {headers});
  if (reply.status === 401) await fetch("/logout", {method: "POST"}).catch(() => {});
  app.innerHTML = `<main>${(await reply.json()).html}</main>`;
}
show();
"""
LINKS = "<a href=#/a>A</a> <a href=#/logout>Bye</a> <a href=/b.txt>B</a>"


@pytest.fixture
def other():
    with closing(Website()) as website:
        yield website


@pytest.fixture
def tokens(index, website, other):
    """Whether each token is valid. The first ends at /api/a. Then the app shows a long apology, and no login form."""

    def log_in(visit):
        if json.loads(visit.body) != ["ann", PASSWORD]:
            return data({}, 401)
        valid[token := f"token-of-twenty-letters-{len(valid)}"] = True
        return data(token, **{"Set-Cookie": "sid=7; HttpOnly", "set-cookie": "xsrf=9"})

    def page(visit):
        token, *others = (visit.headers[name] for name in ("Authorization", "X-Team", "X-Readable"))
        if visit.path == "/api/a" and len(valid) == 1:
            valid[token] = False
        if not valid.get(token) or others != ["staff", "xsrf=9"] or "sid=7" not in visit.headers["Cookie"]:
            return data({"html": f"Sorry. {filler('sorry')}"}, 401)
        return data({"html": f"<p>{filler(visit.path)}</p>{LINKS}"})

    valid = {}
    App(website)
    website["/app.js"] = script(APP.replace("$OTHER", other.origin))
    website["/session"], website["/api/"], website["/api/a"] = log_in, page, page
    website["/b.txt"] = lambda visit: Response(filler("b"), 200 if visit.headers["Cookie"] else 401, {}, "text/plain")
    index.connections["staff"] = Login("staff", user="ann", password=PASSWORD)
    index.settings |= {"render": "auto", "conn_id": "staff", "login": {"url": website.url("/#/login")}}
    index.settings |= {"concurrency": 1, "request_timeout": PATIENCE_SECONDS, "allowed_networks": "127.0.0.1"}
    return valid


def test_an_apps_login_serves_its_pages_and_files_is_renewed_and_reaches_no_other_host(index, website, other, tokens):
    assert index.crawl().status == "succeeded"

    assert index.paths == {"/", "/#/a", "/b.txt"}
    assert filler("/api/a") in index.documents["/#/a"].content
    assert len(tokens) == 2
    assert (index.state("/#/logout")[1], website.visits_to("/logout")) == ("login_link", [])
    assert other.visits == website.visits_to("/notes?action=delete&id=4") == []
    assert "token-of" not in str(index.sql("select * from sitedex.page"))
    assert browser_processes() == []


def test_a_wrong_password_is_sent_once_and_fails_the_crawl(index, website, tokens):
    index.connections["staff"] = Login("staff", user="ann", password="medlar")
    index.settings["fetch_retries"] = 2

    summary = index.crawl()

    assert (summary.status, len(website.visits_to("/session"))) == ("failed", 1)
    assert "'staff' was not accepted" in summary.message
    assert "HTTP 401" in summary.message


def keeper_for(url, **settings):
    login = {"url": url, **settings}
    site = Site(name="a", start_urls=url, render="auto", conn_id="c", login=login, request_timeout=PATIENCE_SECONDS)
    return Trial(site, lambda name: Login(name, user="ann", password=PASSWORD)).keeper


def test_a_form_in_two_steps_whose_script_adds_a_token_on_a_host_without_a_dot(website):
    website["/login"] = "<form action=/name method=post>Name <input name=user></form>"
    website["/name"] = """<form action=/register method=post><input type=password><input type=password></form>
        <form action=/session method=post onsubmit="this.proof.value = 6 * 7"><input type=hidden name=proof>
        <input type=password name=secret><select name=domain><option>A<option>B</select><button>Enter</button></form>"""
    website["/session"] = redirect("/home", 302, **{"Set-Cookie": "sid=7; Path=/; HttpOnly"})
    website["/home"] = article("home")
    origin, headers = website.origin.replace("127.0.0.1", "localhost"), {}

    keeper_for(f"{origin}/login", fields={"domain": "B"}).ticket().add_to(headers, origin)

    posted = [visit.body for visit in website.visits if visit.method == "POST"]
    assert posted == [b"user=ann&domain=B", b"proof=42&secret=quince+%26+p%C3%A2t%C3%A9&domain=B"]
    assert headers == {"Cookie": "sid=7"}


def test_a_form_that_spans_the_page_gets_the_logins_own_field_and_button(website):
    website["/login"] = """<form action=/session method=post>
        <input name=Login$blogSearch><input type=submit name=Login$find value=Go>
        <input type=email name=news><button name=join>Join</button>
        <input name=Login$who><input type=password name=Login$word><input type=submit name=Login$go value=Enter>
        <input name=remark><input type=submit name=send value=Submit></form>"""
    website["/session"] = Response(article("home"), headers={"Set-Cookie": "sid=7"})

    keeper_for(website.url("/login")).ticket()

    [posted] = [dict(parse_qsl(visit.body.decode())) for visit in website.visits_to("/session")]
    assert (posted.keys(), posted["Login$who"]) == ({"Login$who", "Login$word", "Login$go"}, "ann")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("action=$OTHER/session method=post", "neither the site's host nor the login's"),
        ("action=/session", "puts the password into a URL"),
        ("method=post", "still shows the form"),
    ],
)
def test_a_login_that_cannot_work_says_why(website, other, monkeypatch, form, message):
    monkeypatch.setattr(page_load, "PATIENCE", 1)
    form = form.replace("$OTHER", other.origin)
    website["/login"] = f"<meta charset=utf-8><form {form}>Key <input type=password name=secret></form>"
    keeper = keeper_for(website.url("/login"))

    with pytest.raises(Rejected):
        keeper.ticket()

    assert message in keeper.failure
    assert (other.visits, {visit.path for visit in website.visits}) == ([], {"/login"})
