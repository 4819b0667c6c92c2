"""`sitedex up`, as its user meets it. The tests share one, and the last one ends it."""

import signal
from contextlib import suppress

import psutil
import pytest
import requests
from playwright.sync_api import expect

from tests.support.command import assert_refused, ended, is_running, write_sites
from tests.support.pages import ROUTES

pytestmark = pytest.mark.xdist_group("up")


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


def test_a_second_one_points_to_the_first(up):
    assert_refused(up.command("up"), f"already running for this SITEDEX_HOME, at {up.address}")


def test_a_crawl_is_triggered_watched_searched_and_explained(page, up):
    frame = page.frame_locator("iframe")
    page.goto(f"{up.address}/dags/sitedex_site_mill")
    page.get_by_role("button", name="Trigger").click()
    page.get_by_text("Allow deletions").wait_for()
    page.get_by_role("dialog").get_by_role("button", name="Trigger", exact=True).click()
    page.wait_for_url("**/runs/**")
    page.locator("a[href$='/plugin/crawl']").click()

    expect(frame.locator("#fetch")).to_contain_text(" of ")
    expect(frame.locator(".heading .badge")).to_have_text("running")
    up.gate.set()
    expect(frame.locator(".heading .badge")).to_have_text("succeeded")
    expect(frame.locator("#load b")).to_have_text("3")
    frame.get_by_role("link", name="not_found").click()
    expect(frame.locator("tbody td").first).to_have_text(up.website.url("/missing"))

    page.get_by_role("link", name="sitedex", exact=True).first.click()
    frame.get_by_text("Last good crawl").wait_for()
    frame.get_by_role("link", name="Search").click()
    frame.get_by_label("Words").fill("turbine")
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
