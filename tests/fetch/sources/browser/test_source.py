"""One app in real Chromium, crawled twice. The crawls are shared, because each costs a browser."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from sitedex.store.database import connect
from tests.support.app import App, browser_processes, data, script
from tests.support.databases import new_database
from tests.support.index import Index
from tests.support.website import Response, Website, article, filler, redirect

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("app")]

LOAD_SCRIPT = "document.head.append(Object.assign(document.createElement('script'), {src: '%s'}))"
SETTINGS_LEFT = "`settings${document.cookie.length + localStorage.length + sessionStorage.length}x`"
RICH = f"""
add({SETTINGS_LEFT});
document.cookie = localStorage.language = sessionStorage.language = "language=fr";
document.querySelector("x-card").attachShadow({{mode: "open"}}).innerHTML = "<p>shadowed <slot></slot></p>";
setTimeout(async () => add(await (await fetch("/query", {{method: "POST", body: "posted"}})).json()), 300);
fetch("/old-list").then(response => response.json()).then(add);
fetch("/query", {{method: "DELETE"}}).catch(() => {{}});
fetch("/track").catch(() => {{}});
navigator.sendBeacon("/beacon");
jars.checked = true;
"""
ASSETS = """<img src="/a.png"><video src="/a.mp4" autoplay></video>
<style>@font-face { font-family: f; src: url(/a.woff2) } p { font-family: f; background: url(/b.png) }</style>"""
TASK = "<ul><li><input id=jars type=checkbox> Square <script type=math/tex>x^2</script></ul>"


def build(website):
    app = App(website)
    links = ["/rich", "/static", "/changes", "/fails", "/deleted", "/tracked", "/pushed", "/leaves", "/nowhere"]
    app.add("/", "<h2 id=start>Start</h2><p>gooseberry", links=[*links, "#/route", "#/no-route", "#top", "/jam/sloe"])
    app.add("/rich", f"<x-card>slotted</x-card>{ASSETS}{TASK}", then=RICH)
    app.add("/route", "<h2 id=start>Start</h2><p>medlar", then=f"add({SETTINGS_LEFT}); fetch('/list')")
    app.add("/changes", "marmalade", then="fetch('/list')")
    app.add("/fails", then=LOAD_SCRIPT % "/part.js")
    app.add("/deleted")
    app.add("/tracked", "quince", then="fetch('/me')")
    app.add("/pushed", then="history.replaceState(null, '', '/')")
    app.add("/leaves", then="location = '/static'")
    website.add("/static", head="<script src=/static.js></script>")
    website["/part.js"] = script("add('damson')")
    website["/query"] = lambda visit: data(visit.body.decode())
    website["/old-list"] = redirect("/new-list", 302)
    website["/list"] = website["/new-list"] = data("redirected", ETag='"1"')
    answer, no_jam = website.otherwise, data({"title": "Jams", "html": "That jam is sold out."}, 404)
    website.otherwise = lambda visit: no_jam if visit.path.startswith("/api/jam/") else answer(visit)
    website["/me"] = data({}, 401)
    return app


def state_after_a_crawl(index):
    index.website.visits.clear()
    summary = index.crawl()
    hits = index.sql("select url, anchor from sitedex.find('gooseberry medlar')")
    return SimpleNamespace(
        status=summary.status,
        texts={path: row.content for path, row in index.documents.items()},
        states={path: (row.status, row.reason) for path, row in index.urls.items()},
        details={index.path(url): detail for url, detail in index.sql("select url, detail from sitedex.page")},
        anchors={index.path(url): anchor for url, anchor in hits},
        requests=[(visit.method, visit.path) for visit in index.website.visits],
        processes=browser_processes(),
    )


@pytest.fixture(scope="module")
def crawls(cluster, migrated_template):
    with closing(Website()) as website, new_database(cluster, migrated_template) as name:
        app, engine = build(website), connect(cluster.url(name))
        index = Index(engine, website)
        index.settings |= {"render": "auto", "render_exclude": "/track$", "request_timeout": 60}
        index.settings |= {"concurrency": 1, "fetch_retries": 0}
        first = state_after_a_crawl(index)
        app.add("/changes", "porridge")
        app.add("/tracked", "bullace", then="fetch('/me')")
        website["/part.js"] = Response(article("shell"))
        website["/api/route"] = Response("Down", 500)
        del website["/api/deleted"]
        index.settings["exclude"] = "/(rich|pushed|leaves|nowhere|no-route|sloe)$"
        yield first, state_after_a_crawl(index)
        engine.dispose()


@pytest.fixture
def first(crawls):
    return crawls[0]


@pytest.fixture
def second(crawls):
    return crawls[1]


def test_links_that_scripts_make_are_followed(first):
    assert first.status == "succeeded"
    assert set(first.texts) == {"/", "/rich", "/static", "/changes", "/fails", "/deleted", "/tracked", "/#/route"}
    assert filler("/rich") in first.texts["/rich"]


def test_a_route_is_a_url_of_its_own_whose_results_have_no_anchor(first):
    assert first.anchors == {"/": "start", "/#/route": None}


@pytest.mark.parametrize("words", ["shadowed slotted", "posted", "redirected", "[x] Square $x^2$"])
def test_text_is_read_from_shadow_roots_controls_and_late_or_redirected_requests(first, words):
    assert words in first.texts["/rich"]


def test_auto_leaves_a_page_with_text_alone(first):
    assert ("GET", "/static.js") not in first.requests


def test_what_adds_no_text_is_not_requested(first):
    unwanted = {"/a.png", "/b.png", "/a.mp4", "/a.woff2", "/favicon.ico", "/beacon", "/track"}
    assert [request for request in first.requests if request[1] in unwanted or request[0] == "DELETE"] == []


@pytest.mark.parametrize("path", ["/app.js", "/list", "/changes"])
def test_pages_share_scripts_and_files_and_a_shell_is_downloaded_once(first, path):
    assert first.requests.count(("GET", path)) == 1


def test_what_one_page_stores_does_not_reach_the_next(first):
    assert "settings0x" in first.texts["/#/route"]


def test_a_scripts_redirect_is_temporary(first):
    assert first.states["/pushed"] == first.states["/leaves"] == ("redirected", "temporary_redirect")


def test_an_apps_own_not_found_page_is_a_soft_404(first, second):
    assert first.states["/nowhere"] == first.states["/#/no-route"] == second.states["/deleted"] == ("gone", "soft_404")
    assert "/deleted" not in second.texts


def test_so_is_the_one_that_it_has_for_a_kind_of_url(first):
    assert first.states["/jam/sloe"] == ("gone", "soft_404")


def test_a_change_is_seen_although_the_shell_would_answer_304(second):
    assert "porridge" in second.texts["/changes"]


@pytest.mark.parametrize(
    ("path", "cause"), [("/#/route", "/api/route: HTTP 500"), ("/fails", "/part.js: it is a web page")]
)
def test_a_failed_request_overwrites_nothing(first, second, path, cause):
    assert second.texts[path] == first.texts[path]
    assert second.states[path] == ("indexed", "script_failed")
    assert second.details[path].endswith(cause)


def test_a_request_that_has_always_failed_holds_no_change_back(first, second):
    assert "quince" in first.texts["/tracked"]
    assert "bullace" in second.texts["/tracked"]


def test_no_browser_outlives_its_crawl(first, second):
    assert first.processes == second.processes == []


def test_auto_starts_no_browser_for_a_static_site(index, website):
    running = []
    website.add("/", links=["/a", "#!", "#/"], head="<script src=/menu.js></script>")
    website["/a"] = lambda _: running.extend(browser_processes()) or article("a")
    index.settings["render"] = "auto"
    index.crawl()
    assert (index.paths, running) == ({"/", "/a"}, [])


def test_without_render_the_failure_names_the_setting(index, website):
    App(website).add("/")
    summary = index.crawl()
    assert (summary.status, index.state("/")) == ("failed", ("skipped", "javascript_shell"))
    assert "`render`" in summary.message


def test_a_script_may_redirect_before_the_page_has_a_body(index, website):
    index.settings["render"] = "always"
    website["/"] = "<head><script>location = '/home'</script></head><p>One moment."
    website.add("/home")
    index.crawl()
    assert index.paths == {"/home"}
