"""`sitedex up`, as its user meets it. The tests share one, and the last one ends it."""

import re
import signal
from contextlib import suppress
from urllib.parse import urlencode

import psutil
import pytest
import requests
from playwright.sync_api import expect

from tests.support.command import assert_refused, ended, is_running, write_sites
from tests.support.pages import ROUTES

pytestmark = pytest.mark.xdist_group("up")


def trigger(page, up, dag_id, **values):
    page.goto(f"{up.address}/dags/{dag_id}")
    page.get_by_role("button", name="Trigger").click()
    page.get_by_text("Allow deletions").wait_for()
    for name, value in values.items():
        page.locator(f"#element_{name}").fill(value)
        page.locator(f"#element_{name}").blur()
    page.get_by_role("dialog").get_by_role("button", name="Trigger", exact=True).click()


def open_the_tab(page):
    page.wait_for_url("**/runs/**")
    page.locator("a[href$='/plugin/crawl']").click()
    return page.frame_locator("iframe")


def test_every_route_needs_a_login(up):
    for route in ROUTES:
        assert requests.get(f"{up.address}/sitedex{route}").status_code == 401, route
        forged = requests.get(f"{up.address}/sitedex{route}", cookies={"_token": "made-up"})
        assert forged.status_code in (401, 403), route
        assert "Log in to Airflow" in forged.text


def test_it_listens_on_its_one_loopback_port(up):
    listening = set()
    for process in psutil.Process(up.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            listening |= {each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN}

    assert {f"http://{host}:{port}" for host, port in listening} == {up.address}


def test_the_scheduler_starts_after_the_api_server(up):
    processes = psutil.Process(up.process.pid).children()[0].children()
    scheduler = max(processes, key=psutil.Process.create_time)
    log = (up.command.folder / "home/airflow/api-server.log").read_text()

    assert "scheduler" in " ".join(scheduler.cmdline())
    assert re.search(r"/execution/health.*\b200\b", log)


def test_a_second_one_points_to_the_first(up):
    result = up.command("up")

    assert result.returncode == 2
    assert result.stderr.endswith(f"already running for this SITEDEX_HOME, at {up.address}\n")


def test_a_crawl_is_triggered_stopped_resumed_searched_and_explained(page, up):
    trigger(page, up, "sitedex_site_mill")
    frame = open_the_tab(page)

    expect(frame.locator("#fetch")).to_contain_text(" of ")
    expect(frame.locator(".heading .badge")).to_have_text("running")
    run = page.url.replace("/dags/", "/api/v2/dags/").replace("/runs/", "/dagRuns/").removesuffix("/plugin/crawl")
    for is_paused, state in [(True, "paused"), (False, "running")]:
        assert page.request.patch(f"{up.address}/api/v2/dags/sitedex_site_mill", data={"is_paused": is_paused}).ok
        expect(frame.locator(".heading .badge")).to_have_text(state)
    assert page.request.patch(run, data={"state": "failed"}).ok
    expect(frame.locator(".notice.stopped")).to_contain_text("press Clear on its run")
    up.gate.set()
    assert page.request.post(f"{run}/clear", data={"dry_run": False}).ok
    expect(frame.locator(".heading .badge")).to_have_text("succeeded")
    expect(frame.locator("#load b")).to_have_text("3")
    frame.get_by_role("link", name="not_found").click()
    expect(frame.locator("tbody td").first).to_have_text(up.website.url("/missing"))

    page.get_by_role("link", name="sitedex", exact=True).first.click()
    frame.get_by_text("Last good crawl").wait_for()
    frame.get_by_role("link", name="Search").click()
    frame.get_by_role("searchbox").fill("turbine")
    frame.get_by_role("button", name="Search").click()
    expect(frame.locator(".hit h2")).to_have_text("Turbines <img src=x onerror=alert(1)>")
    expect(frame.locator(".hit mark").first).to_have_text("turbine")
    expect(frame.locator("img")).to_have_count(0)
    with page.context.expect_page() as opened:
        frame.locator(".hit h2 a").click()
    expect(opened.value).to_have_url(up.website.url("/markup"))
    opened.value.close()

    frame.locator(".hit").get_by_role("link", name="Lineage").click()
    expect(frame.locator(".path a")).to_have_text([up.website.url(), up.website.url("/markup")])
    frame.get_by_role("link", name="task extract[0], try 1").click()
    page.wait_for_url("**/dags/sitedex_site_mill/runs/*/tasks/extract/mapped/0*")


@pytest.mark.parametrize("view", ["the run's tab", "the menu's"])
def test_back_returns_to_the_place_just_left(page, up, view):
    frame = page.frame_locator("iframe")
    if view == "the menu's":
        page.goto(f"{up.address}/plugin/sitedex")
    else:
        [run] = page.request.get(f"{up.address}/api/v2/dags/sitedex_site_mill/dagRuns").json()["dag_runs"]
        page.goto(f"{up.address}/dags/sitedex_site_mill/runs/{run['dag_run_id']}/plugin/crawl")
    frame.get_by_role("link", name="mill", exact=True).click()
    frame.get_by_role("searchbox").fill("turbine")
    frame.get_by_role("button", name="Search").click()
    expect(frame.locator("#documents tr")).to_have_count(1)
    frame.locator("#documents").get_by_role("link", name="Lineage").click()
    frame.get_by_role("link", name="task load[0]").first.click()
    page.wait_for_url("**/tasks/load/**")

    page.evaluate("history.back()")
    expect(frame.locator(".path")).to_be_visible()
    page.reload()
    expect(frame.locator(".path")).to_be_visible()
    for documents in (1, 3):
        page.evaluate("history.back()")
        expect(frame.locator("#documents tr")).to_have_count(documents)


def test_no_page_scrolls_sideways_on_a_phone(page, up):
    page.set_viewport_size({"width": 320, "height": 700})  # What Airflow's menu leaves of 390 px.
    arguments = {"site": "mill", "q": "turbine", "url": up.website.url("/markup"), "crawl_id": 1, "reason": "not_found"}
    arguments |= {"change": "added", "of_site": "mill"}

    too_wide = []
    for route in (route for route in ROUTES if "." not in route):
        assert page.goto(f"{up.address}/sitedex{route}?{urlencode(arguments)}&dag_id=a&run_id=a").ok
        too_wide += [route] if page.evaluate("document.documentElement.scrollWidth > innerWidth") else []
    page.set_viewport_size({"width": 1400, "height": 900})

    assert too_wide == []


def test_a_form_refuses_an_address_without_a_scheme_in_one_sentence(page, up):
    trigger(page, up, "sitedex_crawl_adhoc", urls="example.org")

    expect(page.get_by_text("'example.org' is not a web address").first).to_be_visible()
    assert "Failed validating" not in page.inner_text("body")


def test_a_missing_pool_and_wrong_settings_are_named(page, up):
    trigger(page, up, "sitedex_site_pooled")
    expect(open_the_tab(page).locator(".notice")).to_contain_text("Airflow has no pool 'crawlerz'")

    page.goto(f"{up.address}/sitedex/")

    expect(page.locator("tr", has_text="pooled")).to_contain_text("Airflow has no pool 'crawlerz'")
    expect(page.locator("tr", has_text="misspelt")).to_contain_text("unknown key 'max_dept'")
    assert_refused(up.command("crawl", "--site", "pooled"), "Airflow has no pool 'crawlerz'")


def test_the_forms_reindex_a_site_and_explore_a_topic(page, up):
    trigger(page, up, "sitedex_explore_topic", words="turbine", start=up.website.url("/markup"))
    page.wait_for_url("**/runs/**")
    trigger(page, up, "sitedex_reindex", site="mill")

    expect(open_the_tab(page).locator(".heading")).to_contain_text(re.compile(r"mill\s+succeeded\s+Reindex"))
    page.goto(f"{up.address}/sitedex/")
    expect(page.locator("tr", has_text="topics").locator(".badge")).to_have_text("succeeded")
    page.goto(f"{up.address}/sitedex/topics?topic=turbine")
    expect(page.locator("td .muted", has_text="http")).to_have_text(up.website.url("/markup"))


def test_the_pages_follow_airflows_theme_and_not_the_systems(page, up):
    page.evaluate("localStorage.setItem('theme', 'dark')")

    page.goto(f"{up.address}/plugin/sitedex")

    expect(page.frame_locator("iframe").locator("body")).to_have_css("color", "rgb(238, 242, 247)")


def test_the_policy_stops_markup_that_escaping_would_have_missed(page, up):
    page.goto(f"{up.address}/sitedex/search")

    refused = page.evaluate("""() => new Promise((resolve) => {
        window.run = () => resolve("it ran");
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML("beforeend", '<details open ontoggle="run()"></details>');
    })""")

    assert refused == "script-src-attr"


def test_a_command_hands_its_run_to_the_scheduler(page, up):
    up.gate.set()

    result = up.command("add", up.website.url("/markup"))

    assert result.returncode == 0, result.stderr
    assert "articles: add succeeded" in result.stdout
    [run] = page.request.get(f"{up.address}/api/v2/dags/sitedex_add_urls/dagRuns").json()["dag_runs"]
    assert (run["state"], run["triggered_by"]) == ("success", "rest_api")


def test_a_command_with_another_sites_file_goes_on_without_airflow(up, tmp_path, website):
    website.add("/")

    result = up.command("crawl", "--config", write_sites(tmp_path, {"name": "other", "start_urls": website.url()}))

    assert "other: crawl succeeded" in result.stdout
    assert "goes on without Airflow" in result.stderr


def test_ctrl_c_ends_every_process(up):
    children = psutil.Process(up.process.pid).children(recursive=True)

    up.process.send_signal(signal.SIGINT)
    result = ended(up.process)

    assert len(children) > 4
    assert not list(filter(is_running, children))
    assert (result.returncode, "Traceback" in result.stderr) == (0, False)
    assert up.password not in result.stdout + result.stderr
