"""The browser has no way out but the transport. Every address here is a loopback server of the test's own."""

import select
import socket

import pytest

from tests.support.app import App, data, script
from tests.support.website import Response, article, redirect

pytestmark = pytest.mark.heavy

# Each attempt ends in a mark on the page, so that the page is not read before all of them have been made.
ATTEMPTS = """
const tried = (attempt) => attempt.then(() => add("reached"), () => add("refused"));
const ends = (target) => new Promise((resolve, reject) => { target.onerror = reject; target.onopen = resolve; });
const worker = (code) => new Worker(URL.createObjectURL(new Blob([code])));
const inWorker = (code) => new Promise((resolve, reject) => {
  worker(`(${code}).then(() => postMessage(true), () => postMessage(false))`).onmessage =
    (event) => (event.data ? resolve() : reject());
});
const peer = new RTCPeerConnection({iceServers: [{urls: ["stun:$UDP", "stun:$TCP"]},
  {urls: "turn:$TCP?transport=tcp", username: "a", credential: "b"}]});
peer.createDataChannel("");
peer.setLocalDescription();
new SharedWorker("/reaching.js");
navigator.serviceWorker.register("/reaching.js");
open("http://$TCP/popup");
Promise.all([
  fetch("http://$TCP/data", {mode: "no-cors"}),
  fetch("/bounce", {mode: "no-cors"}),
  fetch("/private/data"),
  fetch("/large"),
  import("http://$TCP/module.js"),
  ends(new WebSocket("ws://$TCP/socket")),
  inWorker("fetch('http://$TCP/worker', {mode: 'no-cors'})"),
  inWorker(`new Promise((resolve, reject) => { new WebSocket("ws://$TCP/socket").onerror = reject; })`),
].map(tried)).then(() => setTimeout(() => app.className = "done", 1000));
"""
MARKUP = """<iframe src="http://$TCP/frame"></iframe><iframe src="/frame"></iframe><object data="http://$TCP/"></object>
<link rel="preconnect" href="http://$TCP/"><link rel="prefetch" href="http://$TCP/next">"""


@pytest.fixture
def listeners():
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield tcp, udp


def test_a_page_reaches_nothing_that_the_crawl_may_not(index, website, listeners):
    def aimed(text):
        tcp, udp = (f"127.0.0.1:{listener.getsockname()[1]}" for listener in listeners)
        return text.replace("$TCP", tcp).replace("$UDP", udp)

    App(website).add("/", aimed(MARKUP), then=aimed(ATTEMPTS))
    website["/robots.txt"] = Response("User-agent: *\nDisallow: /private", content_type="text/plain")
    website["/bounce"] = redirect(aimed("http://$TCP/bounced"), 302)
    website["/large"] = data("x" * 100_000)
    website["/reaching.js"] = script(aimed("fetch('http://$TCP/shared')"))
    website["/frame"] = aimed("<script>fetch('http://$TCP/framed'); fetch('/from-frame')</script>")
    index.settings |= {"render": "auto", "render_wait_for": ".done", "max_bytes": 50_000, "max_depth": 0}
    index.settings["request_timeout"] = 60

    index.crawl()

    assert index.documents["/"].content.count("refused") == 8
    assert select.select(listeners, [], [], 0)[0] == []
    assert website.visits_to("/from-frame")
    assert not website.visits_to("/private/data")


def test_requests_take_the_proxy_and_only_the_sites_own_pages_and_hosts_get_credentials(index, website):
    """The website is the proxy, so it sees whole URLs, and no name is resolved."""
    anywhere = {"Access-Control-Allow-Origin": "*"}
    fetching = "<script>fetch('%s').then(r => r.json()).then(word => document.querySelector('p').append(word))</script>"
    website["http://site.test/"] = redirect("/home", 302, **{"Set-Cookie": "visit=7; HttpOnly"})
    website["http://site.test/home"] = article("home", links=["http://other.test/"], extra=fetching % "/bounce")
    website["http://site.test/bounce"] = redirect("http://cdn.test/word", 302)
    website["http://cdn.test/word"] = website["http://site.test/word"] = data(" marmalade", **anywhere)
    website["http://other.test/"] = article("other", extra=fetching % "http://site.test/word")
    index.settings |= {"start_urls": "http://site.test/", "include": ".", "proxy": website.origin, "concurrency": 1}
    index.settings |= {"render": "always", "headers": {"X-Key": "quince"}, "request_timeout": 60}
    index.settings["render_hosts"] = "cdn.test"

    index.crawl()

    assert index.find("marmalade") == {"http://site.test/home", "http://other.test/"}
    sent = {visit.path: (visit.headers["X-Key"], visit.headers["Cookie"]) for visit in website.visits}
    assert sent["http://site.test/bounce"] == ("quince", "visit=7")
    assert sent["http://cdn.test/word"] == sent["http://site.test/word"] == (None, None)
    assert {visit.headers["User-Agent"].partition("/")[0] for visit in website.visits} == {"sitedex"}


CHANGES = """
app.insertAdjacentHTML("beforeend", `<iframe name=f></iframe><iframe src="/frame?do=revert"></iframe>
  <form action=/comments method=post target=f></form>`);
document.forms[0].submit();
const post = (path, body) => fetch(path, {method: "POST", body});
Promise.allSettled([
  fetch("/notes?action=delete&id=4"), fetch("/to-action"), fetch("/logout"), fetch("/leave"),
  fetch("/list?_csrf=7f3a"), fetch("/like?_csrf=7f3a"), fetch("/cart/clear"),
  ...["PUT", "PATCH", "DELETE"].map((method) => fetch("/notes", {method})),
  post("/graphql", '{"query": "mutation { like }"}'), post("/search", '{"query": "{ notes }"}'),
]).then(() => location = "/notes?action=trash&id=5");
"""


def test_scripts_only_read(index, website):
    App(website).add("/", then=CHANGES)
    App(website).add("/rota", then='fetch("/like?_csrf=7f3a")')
    website["/to-action"], website["/leave"] = redirect("/notes?do=revert", 302), redirect("/logout", 302)
    index.settings |= {"render": "auto", "headers": {"Cookie": "sid=7"}, "request_timeout": 60}
    index.settings["start_urls"].append(website.url("/rota"))

    index.crawl()

    paths = {visit.path for visit in website.visits} - {"/robots.txt", "/sitemap.xml", "/favicon.ico"}
    assert paths == {*"/ /app.js /api/ /rota /api/rota /to-action /leave /search /list?_csrf=7f3a".split()}
    assert "/rota" in index.paths
    [warning] = [row.detail for row in index.lineage("/rota") if row.reason == "request_refused"]
    assert warning.startswith(website.url("/like: "))
