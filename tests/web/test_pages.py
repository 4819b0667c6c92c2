"""The plugin's pages, on real crawls. tests/browser has them inside Airflow."""

import html
import re
import socket

import pytest
from fastapi.testclient import TestClient

from sitedex.admin.takedown import remove_urls
from sitedex.errors import UsageError
from sitedex.inputs.topics import Topic
from sitedex.job import Addition, Job, JobKind
from sitedex.orchestration.names import CRAWL_ADHOC
from sitedex.pipeline import run_directly
from sitedex.store.database import DatabaseUnreachable
from sitedex.store.state.runs import Context, Task, open_run
from sitedex.web import crawls, sites
from sitedex.web.app import build_app
from sitedex.web.dags import DagRunInfo
from sitedex.web.database import engine_for
from sitedex.web.viewer import dags_of_sites
from tests.support import search_index
from tests.support.pages import ROUTES, Pages
from tests.support.search_index import document
from tests.support.tls import Authority
from tests.support.website import Response

MARKUP = "\"'><i id=injected>turbine</i>"
TRENDS = "documents", "words", "self_found_share"


@pytest.fixture
def pages(engine):
    return Pages(engine)


def crawl_in_dag(index, dag_id, run_id="run/1+a", **job):
    task = Task(dag_id, run_id, "fetch", 0, 1)
    context = Context(index.engine, index.context.settings_for, None, task)
    return run_directly(context, Job(site=index.settings["name"], **job)).summary


def walk(pages, *starts):
    """Every page that links lead to, but for the endless variations of a search."""
    seen, queue = {}, list(starts)
    while queue:
        if (address := queue.pop()) not in seen:
            seen[address] = pages(address)
            queue += [link for link in seen[address].links() if link.startswith("/sitedex") and "q=" not in link]
    return seen


def test_an_empty_index_says_what_to_do(pages):
    assert {address: pages(address).texts(".empty h2") for address in ("/", "/search", "/links", "/topics")} == {
        "/": ["No site has been crawled yet"],
        "/search": ["No site has been crawled yet"],
        "/links": ["No site has been crawled yet"],
        "/topics": ["No topic has been explored yet"],
    }
    assert "no crawl to show" in pages("/run", dag_id="other", run_id="1").texts("main[data-live]")[0]


def test_sites_show_their_size_freshness_queue_and_history(pages, index, website):
    website.fill(3)
    index.crawl()
    website["/"] = Response(status=403)
    index.crawl()

    name, documents, freshness, queued, result, _ = pages("/").texts("tbody td")
    assert (name, documents, queued, result) == ("test", "4", "0", "failed start_unreadable")
    assert freshness.endswith(" ago")
    newer, older = pages("/crawls", site="test").texts(".chart title")
    assert older.endswith("succeeded, 4 loaded")
    assert newer.endswith("failed, 3 unchanged, 1 failed")


def test_an_open_crawl_is_live_and_shows_its_queue(pages, index, website):
    website.fill(30)
    index.settings["max_run_minutes"] = 1e-6
    crawl_in_dag(index, "dag")
    queued = sum(row.status == "queued" for row in index.urls.values())
    pages.dag_runs["dag"] = DagRunInfo("dag", "run/1+a", "success", has_active_successor=True)

    run = pages("/run", dag_id="dag", run_id="run/1+a")

    assert queued
    assert run.texts("main[data-live] .badge")[0] == "running"
    assert [text.split()[0] for text in run.texts(".stages div")] == ["discover", "fetch", "extract", "clean", "load"]
    assert pages("/").texts("tbody td")[2:4] == ["never", str(queued)]
    assert run.texts(".counts")[0] == f"31 URLs = {31 - queued} loaded + {queued} waiting"

    pages.dag_runs["dag"] = DagRunInfo("dag", "run/1+a", "failed", has_active_successor=True, failed_task="fetch")
    for page in (pages("/"), pages("/site", site="test"), pages("/run", dag_id="dag", run_id="run/1+a")):
        assert page.texts(".badge")[0] == "stopped"
    assert "press Clear on its run, or trigger dag." in page.texts(".notice.stopped")[0]


def test_a_large_open_crawl_is_counted_by_a_sample_and_exactly_once_it_has_ended(pages, index, website, monkeypatch):
    monkeypatch.setattr("sitedex.status.summary.MOST_PAGES_COUNTED", 50)
    monkeypatch.setattr("sitedex.status.summary.SAMPLE_SIZE", 20)
    website.fill(99)
    index.settings["max_run_minutes"] = 1e-6
    crawl_id = run_directly(index.context, Job(site="test")).summary.crawl_id
    queued = sum(row.status == "queued" for row in index.urls.values())

    running = pages("/crawl", crawl_id=crawl_id)
    index.settings["max_run_minutes"] = 1
    index.crawl()
    ended = pages("/crawl", crawl_id=crawl_id)

    counts = [int(word) for word in running.texts(".counts")[0].split() if word.isdecimal()]
    assert (counts[0], counts[-1]) == pytest.approx((100, queued), abs=5)
    assert (len(running.texts("#estimated")), ended.texts("#estimated")) == (1, [])
    assert ended.texts(".counts")[0] == "100 URLs = 100 loaded"


def test_a_crawl_without_airflow_has_stopped_once_no_task_holds_a_lease(pages, index, website):
    website.fill(30)
    index.settings["max_run_minutes"] = 1e-6
    run_directly(index.context, Job(site="test"))

    assert pages("/site", site="test").texts(".notice.stopped pre") == ["sitedex crawl --site test --direct"]
    index.sql("update sitedex.worker set lease_until = 'infinity'")
    assert pages("/").texts(".badge") == ["running"]


def test_a_search_with_very_many_matches_has_its_pages_but_no_facets(pages, index, website, monkeypatch):
    website.fill(14)
    index.crawl()
    monkeypatch.setattr("sitedex.web.search.MOST_MATCHES_COUNTED", 14)

    broad, narrow = pages("/search", q="notes", page=2), pages("/search", q="p7")

    assert broad.texts(".results .heading")[0].startswith("About 15 documents")
    assert (len(broad.texts(".hit")), broad.texts(".facet")) == (5, [])
    assert "test 1" in narrow.texts(".facet")


def test_a_run_without_a_crawl_tells_why_to_those_who_may_read_its_dag(pages):
    pages.dag_runs["dag"] = DagRunInfo("dag", "1", "failed", failed_task="discover", cause=MARKUP)
    assert f"could not crawl: {MARKUP}." in pages("/run", dag_id="dag", run_id="1").text

    pages.forbidden = {"dag"}
    assert "no crawl to show" in pages("/run", dag_id="dag", run_id="1").text


def test_a_failed_crawl_stays_in_view_until_a_crawl_succeeds(pages, index, website):
    website["/"] = Response(status=403)
    website.add("/tip")
    index.crawl()

    index.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/tip")),))
    index.crawl(kind=JobKind.REINDEX)

    assert pages("/").texts("tbody td")[1:5] == ["1", "never", "0", "failed start_unreadable"]
    assert "The last crawl failed" in pages("/site", site="test").text
    website.add("/")
    index.crawl()
    assert not pages("/site", site="test").texts(".notice")


def test_a_sites_documents_are_listed_paged_searched_and_opened(pages, index, website, monkeypatch):
    monkeypatch.setattr(sites, "DOCUMENTS_ON_A_PAGE", 2)
    website.fill(4)
    website.add("/p1", "The damson ripens.", title="Jam")
    index.crawl()
    index.crawl(kind=JobKind.ADD, additions=(Addition(website.url("/p1"), ("Fruit & nuts",)),))

    def titles(page):
        return page.texts("#documents .url a")

    first = pages("/site", site="test")
    second = pages(first.links("[rel=next]")[0])
    assert titles(first) + titles(second) == ["Notes on /", "Notes on /p0", "Jam", "Notes on /p2"]
    for beyond in (pages("/site", site="test", page=50), pages("/site", site="test", q="notes", page=50)):
        assert (len(titles(beyond)) > 0, beyond.links("[rel=next]")) == (True, [])
    assert titles(pages(second.links(".tag")[0])) == titles(pages("/site", site="test", q="dams")) == ["Jam"]
    document = pages(second.links("#documents .url a")[0])
    assert document.texts(".text")[0].startswith("The damson ripens.")
    assert pages(document.links(".aside")[0]).texts(".path a")[-1] == website.url("/p1")


def test_each_reason_opens_its_urls_also_after_a_later_crawl(pages, index, website, monkeypatch):
    monkeypatch.setattr(crawls, "URLS_ON_A_PAGE", 2)
    website.add("/", links=["/a", "/b", "/c", "/hidden"])
    website.add("/hidden", head='<meta name="robots" content="noindex">')
    first = index.crawl()

    def outcomes():
        found = {}
        crawl = pages("/crawl", crawl_id=first.crawl_id)
        for reason, address in zip(crawl.texts("#reasons a"), crawl.links("#reasons a"), strict=True):
            following = [address]
            while following:
                listing = pages(following[0])
                found.setdefault(reason, []).extend(map(index.path, listing.texts("tbody td:first-child")))
                following = listing.links("[rel=next]")
        assert crawl.texts(".stages b") == ["5", "5", "1", "1", "1"]
        return crawl.texts("#reasons td.number"), {reason: sorted(paths) for reason, paths in found.items()}

    assert outcomes() == (["3 URLs", "1 URL"], {"not_found": ["/a", "/b", "/c"], "noindex": ["/hidden"]})
    website.add("/a")
    index.crawl()
    assert outcomes() == (["3 URLs", "1 URL"], {"not_found": ["/a", "/b", "/c"], "noindex": ["/hidden"]})


def test_held_deletions_are_listed_with_how_to_approve_them(pages, index, website):
    paths = website.fill(12)
    index.crawl()
    for path in paths:
        del website[path]
    crawl_in_dag(index, "sitedex_site_test")

    run = pages("/run", dag_id="sitedex_site_test", run_id="run/1+a")

    assert "trigger sitedex_site_test with Allow deletions" in run.texts(".notice.held")[0]
    held = pages(run.links(".notice.held a")[0])
    assert set(map(index.path, held.texts("tbody td:first-child"))) == set(paths)


def test_lineage_names_the_path_and_the_tasks(pages, index, website):
    website.add("/", links=["/deep"])
    website.add("/deep")
    crawl_in_dag(index, "dag")

    history = pages("/lineage", url=f" {website.url('/deep').replace('http', 'HTTP')}#top")

    assert history.texts(".path li") == [f"{website.url()} a start URL", f'{website.url("/deep")} linked as "More"']
    assert "/dags/dag/runs/run%2F1%2Ba/tasks/fetch/mapped/0?try_number=1" in history.links()
    assert f"most like it is {website.url('/deep')}" in pages("/lineage", url=website.url("/deeq")).text


def test_crawled_markup_stays_text_on_every_page(pages, index, website):
    text = html.escape(MARKUP)
    head = "".join(f'<meta name="{name}" content="{text}">' for name in ("keywords", "author", "description"))
    links = "".join(f'<a href="{href}">{text}</a>' for href in ("/next", "/lost", f"http://[{text}", "javascript:1"))
    website.add("/", text, title=text, head=head, extra=links)
    website.add("/next", text)
    index.crawl()
    index.settings["name"] = "topics"
    index.crawl(kind=JobKind.TOPIC, topic=Topic(MARKUP))

    seen = walk(pages, "/", "/search?q=turbine")
    seen |= {route: pages(route, q=MARKUP, tag=MARKUP, url=MARKUP) for route in ("/search", "/lineage")}

    showing = {address.removeprefix("/sitedex").partition("?")[0] for address in seen if MARKUP in seen[address].text}
    assert showing == {"/site", "/document", "/search", "/lineage", "/links", "/topics"}
    for address, page in seen.items():
        assert (page.status, page.texts("#injected")) == (200, []), address
        assert all(re.match("[/#]|https?://", link) for link in page.links()), address
        assert "default-src 'none'" in page.response.headers["Content-Security-Policy"]


def test_only_web_addresses_become_links(pages, index, tmp_path):
    (tmp_path / "notes.txt").write_text("The turbine needs oil before the spring tides arrive.")
    index.settings["start_urls"] = [str(tmp_path)]
    index.crawl()

    found = pages("/search", q="turbine")
    history = pages(found.links(".hit a")[0])

    assert (len(found.texts(".hit")), history.texts(".heading .badge")) == (1, ["indexed"])
    assert not [link for link in found.links() + history.links() if not link.startswith("/")]


def test_a_site_is_hidden_from_whoever_may_not_read_its_dag(pages, index, website, new_website):
    website.add("/", "The turbine is zanzibar.", links=["/lost"], head='<meta name="keywords" content="zanzibar">')
    index.settings["name"] = "topics"
    secret = crawl_in_dag(index, "secret", kind=JobKind.TOPIC, topic=Topic("zanzibar"))
    other = new_website()
    other.add("/", "The turbine is public.")
    index.settings |= {"name": "open", "start_urls": [other.url()]}
    index.crawl()
    about_it = {"crawl_id": secret.crawl_id, "reason": "not_found", "dag_id": "secret", "run_id": "run/1+a"}
    about_it["change"] = "added"
    questions = [
        about_it | {"q": "turbine zanzibat", "url": website.url("/los"), "topic": "zanzibar"},
        about_it | {"q": "turbine", "url": website.url(), "site": "topics"},
        {"q": "zanzibat", "url": website.url(), "of_site": "topics"},
    ]

    def telling():
        secrets = re.compile(f"zanzibar|>topics<|{website.origin}/lost")
        return {route for route in ROUTES for each in questions if secrets.search(pages(route, **each).response.text)}

    assert telling() == set(ROUTES) - {"/held", "/changes", "/search.kml"}
    pages.forbidden = {"secret"}
    assert telling() == set()
    assert {pages(route, **questions[1]).status for route in ("/held", "/changes", "/search.kml", "/site")} == {404}
    assert pages("/search", q="turbine").texts(".facet")[0] == "open 1"


def test_a_sites_own_dag_counts_before_the_first_that_crawled_it(index, website):
    website.add("/")
    index.crawl()
    assert dags_of_sites(index.engine, set()) == {"test": CRAWL_ADHOC}

    crawl_in_dag(index, "first")
    crawl_in_dag(index, "second")

    assert dags_of_sites(index.engine, {"first", "second"}) == {"test": "first"}
    assert dags_of_sites(index.engine, {"first", "sitedex_site_test"}) == {"test": "sitedex_site_test"}


def test_search_pages_narrows_suggests_and_maps(pages, engine):
    photo = document("A turbine.", file_type="jpeg", keywords=["Wheel"], latitude=52.1, longitude=1.3)
    search_index.Index(engine).add({f"p{number}": f"The turbine of mill m{number}." for number in range(11)})
    search_index.Index(engine).add({"photo": photo})

    first = pages("/search", q="turbine", site="", near_lat="", radius_km="")
    second = pages(first.links("[rel=next]")[0])

    assert (len(first.texts(".hit")), len(second.texts(".hit")), second.links("[rel=next]")) == (10, 2, [])
    assert len({*first.links(".hit h2 a"), *second.links(".hit h2 a")}) == 12
    assert first.texts(".facet") == ["docs 12", "html 11", "jpeg 1", "en 12"]
    assert pages(second.links(".cloud a")[0]).links(".hit h2 a") == [search_index.ORIGIN + "photo"]
    assert "Showing results for turbine." in pages("/search", q="turbime").text
    assert pages("/search", q="turbine", page=500).texts(".hit, .paging") == second.texts(".hit, .paging")
    assert "52.1000, 1.3000 11.1 km away" in pages("/search", near_lat=52, near_lon=1.3).text
    assert "<coordinates>1.3000000,52.1000000" in pages(first.links("[download]")[0]).response.text


@pytest.mark.parametrize(
    ("address", "status", "told"),
    [
        ("/search?near_lat=1", 400, "needs both a Latitude and a Longitude"),
        ("/search.kml?near_lat=100&near_lon=0", 400, "from -90 to 90"),
        ("/search?q=a&page=0", 400, "page: "),
        ("/search?q=%00turbine", 200, "1 document"),
        ("/lineage?url=%00", 400, "NUL"),
        ("/lineage?url=nonsense", 200, "never been seen"),
        ("/crawl?crawl_id=x", 400, "crawl_id: "),
        (f"/crawl?crawl_id={10**30}", 404, "does not exist"),
        ("/urls?crawl_id=1&reason=whim", 400, "reason: "),
        ("/nowhere", 404, "no such page"),
    ],
)
def test_a_wrong_address_gets_a_page_that_says_why(pages, engine, address, status, told):
    search_index.Index(engine).add({"page": "A turbine."})

    page = pages(address)

    assert (page.status, told in page.text) == (status, True), page.text


@pytest.mark.parametrize(
    ("error", "told"),
    [(UsageError("no database is set"), "no database is set"), (DatabaseUnreachable("db.internal"), "does not answer")],
)
def test_trouble_with_the_database_is_a_page(error, told):
    def viewer():
        raise error

    response = TestClient(build_app(viewer, "/airflow")).get("/")

    assert (response.status_code, told in response.text, "db.internal" in response.text) == (503, True, False)
    assert 'href="/airflow/sitedex/search"' in response.text


def test_the_pages_replace_a_connection_that_the_database_has_closed(index, database_url):
    engine = engine_for(database_url)
    with engine.connect() as connection:
        backend = connection.exec_driver_sql("select pg_backend_pid()").scalar()
    assert index.sql("select pg_terminate_backend(%s, 10000)", backend) == [(True,)]

    assert dags_of_sites(engine, set()) == {}
    engine.dispose()


def test_the_tab_names_a_failed_lookup_a_bad_certificate_and_a_bot_wall(
    pages, index, new_website, tmp_path, monkeypatch
):
    def resolve(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return getaddrinfo(host, *arguments, **options)

    getaddrinfo = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    walled = new_website()
    walled["/"] = Response("<title>Just a moment...</title>", 403, {"cf-mitigated": "challenge"})

    for number, (url, cause) in enumerate(
        [
            ("http://mill.invalid/", "its host name was not found"),
            (new_website(Authority(tmp_path).server()).url(), "no secure connection could be made"),
            (walled.url(), "proof that the visitor is human"),
        ]
    ):
        index.settings |= {"name": f"site{number}", "start_urls": [url], "fetch_retries": 0}
        assert cause in pages("/crawl", crawl_id=index.crawl().crawl_id).texts(".notice.failed")[0]


def test_a_crawl_lists_its_checks_and_the_site_draws_its_measure(pages, index, website, monkeypatch):
    monkeypatch.setattr("sitedex.report.measure._SECONDS", 600)
    website.add("/", links=["/a"], title="Mills")
    website.add("/a", "Medlars.", title="Fruit")
    index.settings["checks"] = [{"query": "medlars", "url": "/a$"}, {"query": f"mills {MARKUP}", "url": "/$"}]
    index.settings["checks"] += [{"query": "mills", "text": MARKUP}]
    first = index.crawl()
    website["/a"] = Response(status=404)
    second = crawl_in_dag(index, "dag")

    run, site = pages("/run", dag_id="dag", run_id="run/1+a"), pages("/site", site="test")

    assert (run.texts("#checks .badge"), run.texts("#injected")) == (["failed", "failed", "passed"], [])
    assert "it does not exist" in run.texts("#checks td.url")[0]
    assert all(pages(link).status == 200 for link in run.links("#checks a"))
    drawn = [[title.rpartition(": ")[2] for title in site.texts(f"#{name} title")] for name in TRENDS]
    assert drawn == [["1", "2"], [str(second.words), str(first.words)], ["100%", "100%"]]


def test_a_result_leads_to_why_it_has_its_place(pages, engine):
    index = search_index.Index(engine)
    index.add({"a": document("Medlars and quinces.", title=MARKUP), "b": "Medlars."})
    results = pages("/search", q="medlars quinces <i id=injected>", language="en")

    why = pages(results.links('.hit a[href*="why"]')[1])

    assert [text.split(" is ")[1][:10] for text in why.texts(".standing h2 + p")] == ["at place 2", "at place 1"]
    assert "quinces the page lacks it" in why.text
    assert (why.texts("#injected"), pages(why.links(".aside")[0]).text) == ([], results.text)
    assert "not indexed" in pages("/why", q="medlars", url="https://example.org/c", of_site="docs").text


def test_a_crawl_shows_the_documents_that_it_changed_and_no_others(pages, index, website, monkeypatch):
    monkeypatch.setattr(crawls, "URLS_ON_A_PAGE", 2)
    website.fill(3)
    first = index.crawl()
    website.add("/", links=["/new"])
    website.add("/new")
    website.add("/p0", "Medlars.")
    website["/p1"] = Response(status=404)
    open_run(index.context, Job(site="test"))
    remove_urls(index.engine, [website.url("/p2")], None)
    second = index.crawl()

    shown = pages("/crawl", crawl_id=second.crawl_id).texts("#changes tr")

    assert [row.replace(website.origin, "") for row in shown] == [
        "1 document added /new",
        "1 document changed /p0",
        "1 document removed /p1",
    ]
    feed = [row.crawl_id for row in index.rows("changes", "change_id")]
    assert feed == [first.crawl_id] * 4 + [None] + [second.crawl_id] * 3
    added = pages("/changes", crawl_id=first.crawl_id, change="added")
    assert len({*added.texts("td"), *pages(added.links("[rel=next]")[0]).texts("td")}) == 4
