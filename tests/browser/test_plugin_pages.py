"""The plugin's pages in Chromium, on real crawls. What Airflow would tell is given; test_up.py has the real one."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from sitedex.admin.maintenance import Retention, trim
from sitedex.inputs.topics import Topic
from sitedex.job import Addition, Job, JobKind
from sitedex.pipeline import run_directly
from sitedex.status.summary import MOST_PAGES_COUNTED
from sitedex.store.state.runs import Task, open_run, run_after_clearing
from sitedex.web.dags import DagInfo, DagRunInfo, Refusal
from sitedex.web.database import engine_for
from tests.support import search_index
from tests.support.command import PATIENCE_SECONDS
from tests.support.databases import new_database
from tests.support.pages import Pages
from tests.support.postgres import execute
from tests.support.search_index import document
from tests.support.website import Response

pytestmark = pytest.mark.xdist_group("pages")
DAG = "sitedex_site_test"
RUN_TAB = f"run?dag_id={DAG}&run_id=1"


@pytest.fixture(scope="module")
def tab(browser):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    tab = browser.new_page()
    tab.set_default_timeout(PATIENCE_SECONDS * 1000)
    return tab


@pytest.fixture
def pages(engine):
    return Pages(engine)


@pytest.fixture
def show(tab, pages):
    """Opens a page, and gives its `main`."""

    def show(path):
        tab.goto(f"{address}/{path}")
        return tab.locator("main")

    with pages.served() as address:
        yield show
        tab.goto("about:blank")


def in_dag(index, dag_id=DAG, **task):
    return replace(index.context, task=Task(dag_id, "1", "fetch", 0, 1, **task))


def adding(website, *paths):
    return {"kind": JobKind.ADD, "additions": tuple(Addition(website.url(path)) for path in paths)}


def texts(main, selector):
    return [" ".join(text.split()) for text in main.locator(selector).all_inner_texts()]


def follow(main, name, selector="a"):
    with main.page.expect_navigation():
        main.locator(selector).filter(has_text=name).click()


def test_the_tab_of_a_failed_run_follows_the_crawl_that_clearing_it_opens(show, pages, index, website):
    website["/"] = Response(status=403)
    run_directly(in_dag(index), Job(site="test"))
    pages.dag_runs[DAG] = DagRunInfo(DAG, "1", "failed", failed_task="report")
    main = show(RUN_TAB)
    assert "no start URL could be read" in main.inner_text()

    website.add("/")
    cleared = in_dag(index, clear_number=1)
    run_directly(cleared, run_after_clearing(open_run(cleared, Job(site="test"))).job)
    pages.dag_runs[DAG] = DagRunInfo(DAG, "1", "success")

    expect(main.locator(".heading .badge")).to_have_text("succeeded")
    assert texts(main, ".notice") == []


def test_wrong_settings_show_in_place_of_a_success_and_for_a_site_never_crawled(show, pages, index, website):
    website.add("/")
    index.crawl()
    pages.dags = [
        DagInfo(DAG, wrong_setting="unknown key 'max_dept'"),
        DagInfo("sitedex_site_new", wrong_setting="start_urls is missing"),
        DagInfo("sitedex_site_secret", wrong_setting="hidden"),
        DagInfo("sitedex_site_sound"),
    ]
    pages.forbidden = {"sitedex_site_secret"}

    assert texts(show(""), "td.whole") == [
        *("test", "wrong settings unknown key 'max_dept'"),
        *("new", "wrong settings start_urls is missing"),
    ]
    assert texts(show("site?site=test"), ".heading .badge, .notice") == [
        "wrong settings",
        "This site is not being crawled: unknown key 'max_dept'.",
    ]


def test_a_run_that_opened_no_crawl_counts_until_a_crawl_begins(show, pages, index, website):
    website.add("/")
    index.crawl()
    pages.dags = [DagInfo(DAG, refusal=Refusal("there is no Connection", datetime.now(UTC)))]
    index.crawl(**adding(website, "/"))
    assert texts(show(""), "td.whole")[1] == "wrong settings its last run could not crawl: there is no Connection"

    index.crawl()

    assert texts(show(""), ".badge") == ["succeeded"]


def test_held_removals_stay_in_view_until_they_are_settled(show, index, website):
    paths = website.fill(12)
    index.crawl(**adding(website, *paths))
    for path in paths:
        del website[path]
    held = index.crawl(kind=JobKind.ADD, rechecks=True)

    index.crawl(**adding(website, "/"))
    index.crawl(kind=JobKind.REINDEX)

    assert texts(show(""), "td.whole")[1] == "failed deletions_held"
    assert "An earlier add failed" in show("site?site=test").inner_text()
    for path in ("site?site=test", f"crawl?crawl_id={held.crawl_id}"):
        assert "--recheck --allow-deletions" in texts(show(path), ".notice.held")[0]
    index.crawl(kind=JobKind.ADD, rechecks=True, allow_deletions=True)
    assert texts(show("site?site=test"), ".heading .badge, .notice") == ["succeeded"]
    assert "allow-deletions" not in show(f"crawl?crawl_id={held.crawl_id}").inner_text()


def test_an_add_does_not_take_the_place_of_the_stopped_run_whose_crawl_it_joins(show, pages, index, website):
    website.fill(30)
    website.add("/tip")
    index.settings["max_run_minutes"] = 1e-6
    run_directly(in_dag(index), Job(site="test"))
    run_directly(in_dag(index, "add"), Job(site="test", **adding(website, "/tip")))
    pages.dag_runs = {DAG: DagRunInfo(DAG, "1", "failed"), "add": DagRunInfo("add", "1", "success", True)}

    main = show("run?dag_id=add&run_id=1")
    assert (texts(main, "h2"), "stopped" in main.inner_text()) == (["This add is done"], False)
    follow(main, "crawl 1 of test")

    assert texts(main, ".heading .badge") == ["stopped"]
    assert main.get_by_role("link", name="its run").get_attribute("href") == f"/dags/{DAG}/runs/1"


def test_urls_behind_an_unreadable_robots_file_do_not_count_as_requested(show, index, website):
    website.fill(4)
    index.crawl()
    website["/robots.txt"] = Response(status=503)
    website.visits.clear()

    main = show(f"crawl?crawl_id={index.crawl().crawl_id}")

    assert {visit.path for visit in website.visits} == {"/robots.txt"}
    assert (texts(main, "#fetch"), texts(main, ".counts")[0]) == (["fetch 0 URLs requested"], "5 URLs = 5 failed")


def test_an_add_whose_urls_are_all_missing_is_no_good_crawl(show, index, website):
    crawl = index.crawl(**adding(website, "/a", "/b"))

    assert (texts(show(""), "td")[2], texts(show(""), ".badge")) == ("never", ["nothing added"])
    assert texts(show(f"crawl?crawl_id={crawl.crawl_id}"), ".notice")[0].startswith("No URL was added.")


def test_lineage_shows_the_twin_of_a_url_that_was_never_seen(show, index, website):
    website.add("/")
    index.crawl()

    main = show(f"lineage?url={website.url().replace('http:', 'https:')}")

    assert texts(main, ".heading .badge, .path a") == ["indexed", website.url()]
    assert "known by its twin" in main.inner_text()


def test_a_crawl_whose_lineage_was_trimmed_says_that_its_details_are_gone(show, index, website):
    paths = website.fill(12)
    index.crawl()
    for path in paths:
        del website[path]
    held = index.crawl()
    index.crawl()
    trim(index.engine, Retention(*[timedelta()] * 4))

    main = show(f"crawl?crawl_id={held.crawl_id}")
    assert texts(main, "#reasons tr") == ["12 URLs failed the details are gone: lineage has been trimmed since"]
    follow(main, "12 documents")

    assert texts(main, ".notice, .empty") == ["The details of 12 documents are gone: lineage has been trimmed since."]


def test_the_counts_of_a_large_open_crawl_are_estimated(show, index, website):
    listed = MOST_PAGES_COUNTED + 500
    entries = "".join(f"<url><loc>{website.url(f'/p{number}')}</loc></url>" for number in range(listed))
    website["/sitemap.xml"] = Response(f"<urlset>{entries}</urlset>", content_type="application/xml")
    website.add("/")
    index.settings["max_run_minutes"] = 1e-6
    while index.sql("select count(*) from sitedex.page")[0].count < listed:
        outcome = run_directly(index.context, Job(site="test"))
        assert outcome.needs_another_run

    main = show(f"crawl?crawl_id={outcome.summary.crawl_id}")

    assert texts(main, "#estimated") == ["These counts are estimated until the crawl ends."]
    assert int(texts(main, "#discover b")[0].replace(",", "")) == pytest.approx(listed, rel=0.02)


def test_an_open_page_tells_of_an_outage_of_the_database_and_recovers(tab, cluster, migrated_template):
    with new_database(cluster, migrated_template) as name:
        engine, admin = engine_for(cluster.url(name)), cluster.url("postgres")
        search_index.Index(engine).add({"a": "Medlars."})
        with Pages(engine).served() as address:
            tab.goto(f"{address}/")

            execute(admin, f"alter database {name} allow_connections false")
            execute(admin, f"select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = '{name}'")
            expect(tab.locator("#stale")).to_be_visible()
            assert texts(tab, "tbody td")[:2] == ["docs", "1"]

            execute(admin, f"alter database {name} allow_connections true")
            search_index.Index(engine).add({"b": "Quinces."})
            expect(tab.locator("tbody td").nth(1)).to_have_text("2")
            expect(tab.locator("#stale")).to_be_hidden()
            tab.goto("about:blank")
        engine.dispose()


def test_custom_fields_are_facets_and_filters(show, engine):
    fields = {"a": {"version": "v1"}, "b": {"version": "v2", "page": "x"}, "c": {"version": "v2", "page": "y"}}
    search_index.Index(engine).add({path: document("Medlars.", fields=each) for path, each in fields.items()})

    main = show("search?q=medlars&utm_source=mail")
    assert texts(main, ".facet")[3:] == ["x 1", "y 1", "v2 2", "v1 1"]
    main = show("search?q=medlars&version=v2")
    assert len(texts(main, ".hit")) == 2
    follow(main, re.compile("^y"), ".facet")
    follow(main, "Search", "button")

    assert texts(main, ".choices a, .hit h2") == ["version: v2 ×", "page: y ×", f"{search_index.ORIGIN}c"]


@pytest.mark.parametrize("query", ["turbime conflict", "turbime conflcit", 'conflict in the file "of mine" again'])
def test_a_sites_facet_leads_to_the_documents_that_it_counted(show, engine, query):
    index = search_index.Index(engine)
    index.add({"tool": "Run turbime on a branch."}, site="git")
    index.add({"conflict": "A conflict."} | {f"p{number}": "The turbine table." for number in range(5)}, site="sql")
    assert len(index.links("turbime conflict", site="sql")) == 6
    main = show(f"search?q={query}")

    follow(main, "sql 1", ".facet")

    assert texts(main, ".choices a, .hit h2") == ["site: sql ×", f"{search_index.ORIGIN}conflict"]
    follow(main, "site: sql")
    assert texts(main, ".choices a") == []


@pytest.mark.parametrize("flag", ["-force", "--force"])
def test_a_sites_facet_keeps_a_flag_that_the_site_lacks(show, engine, flag):
    index = search_index.Index(engine)
    index.add({"tool": f"Push with {flag} now.", "other": "The force of habit."}, site="git")
    index.add({"both": "Push with force.", "one": "Push a row.", "two": "A force.", "none": "A table."}, site="sql")

    for query in ("push -force", "push -force&match=all", "-force"):
        facets = [each for each in texts(show(f"search?q={query}"), ".facet") if each.startswith(("git", "sql"))]
        assert facets
        for facet in facets:
            follow(main := show(f"search?q={query}"), facet, ".facet")
            assert (texts(main, "#excluded"), len(texts(main, ".hit"))) == ([], int(facet.split()[1])), (query, facet)


def test_a_correction_and_an_exclusion_are_told_and_can_be_undone(show, engine):
    search_index.Index(engine).add({"a": "The turbine turns.", "b": "The turbine rusts."})

    main = show("search?q=turbime")
    assert texts(main, "#corrected") == ["Showing results for turbine. Search instead for turbime"]
    follow(main, "turbime")
    assert texts(main, "#corrected, h2") == ["Nothing matches"]

    main = show("search?q=turbine -rusts")
    assert texts(main, "#excluded") == ["Pages with rusts are left out. Search instead for turbine rusts"]
    follow(main, "turbine rusts")
    assert (texts(main, "#excluded"), len(texts(main, ".hit"))) == ([], 2)


def test_a_second_keyword_narrows_the_first(show, engine):
    keywords = {"a": ["jam"], "b": ["jam", "tea"], "c": ["tea"]}
    search_index.Index(engine).add({path: document("Medlars.", keywords=each) for path, each in keywords.items()})
    main = show("search?q=medlars")

    for keyword in ("jam", "tea"):
        follow(main, keyword, ".cloud a")

    assert texts(main, ".choices a, .hit h2") == ["tag: jam ×", "tag: tea ×", f"{search_index.ORIGIN}b"]
    follow(main, "tag: jam")
    assert (texts(main, ".choices a"), len(texts(main, ".hit"))) == (["tag: tea ×"], 2)


def test_kml_is_offered_only_if_a_result_on_any_page_has_a_position(show, engine):
    photo = document("A mill, with a wheel, a pond and a turbine.", latitude=52.1, longitude=1.3)
    search_index.Index(engine).add({"photo": photo} | {f"p{number}": "Turbine medlars." for number in range(10)})

    assert texts(show("search?q=medlars"), "[download]") == []
    main = show("search?q=turbine")
    assert ("52.1" in main.inner_text(), len(texts(main, "[download]"))) == (False, 1)


def test_a_wrong_place_and_an_unknown_topic_are_refused_in_the_pages_own_words(show, index, website):
    website.add("/", "Tides.")
    index.settings["name"] = "topics"
    index.crawl(kind=JobKind.TOPIC, topic=Topic("tides"))

    assert texts(show("search?near_lat=52"), ".empty p") == ["A place needs both a Latitude and a Longitude."]
    assert texts(show("search?near_lat=5&near_lon=1&radius_km=-1"), ".empty p") == ["The Radius is 0 km or more."]
    assert texts(show("topics?topic=mills"), "h2") == ["There is no such topic"]
