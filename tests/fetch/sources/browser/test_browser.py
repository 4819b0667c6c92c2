"""Pages that hang, eat memory or never finish loading, and browsers that die."""

import threading

import psutil
import pytest

from sitedex.fetch.sources.browser import chromium, page_load
from sitedex.fetch.sources.browser.activity import Activity
from sitedex.inputs.topics import Topic
from sitedex.job import Addition, JobKind
from tests.support.app import App, browser_processes, data
from tests.support.command import PATIENCE_SECONDS, Command, is_running, wait_until, write_sites

pytestmark = pytest.mark.heavy

EATING = "const kept = []; setInterval(() => kept.push(new Uint8Array(5e7).fill(1)), 10); app.innerHTML = ''"


@pytest.fixture
def app(index, website):
    index.settings |= {"render": "auto", "concurrency": 1, "request_timeout": PATIENCE_SECONDS}
    return App(website)


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


def test_a_bad_page_ends_with_its_reason_and_the_next_one_is_rendered(index, website, app, gate, monkeypatch):
    # The limits are reached by putting the page's clock forward, so a busy machine cannot reach them too early.
    def after(seconds):
        def answer(_):
            activities[-1]._seconds += seconds
            gate.wait(PATIENCE_SECONDS)
            return data({})

        return answer

    activities = []
    monkeypatch.setattr(page_load, "Activity", lambda: activities.append(Activity()) or activities[-1])
    monkeypatch.setattr(page_load, "PATIENCE", PATIENCE_SECONDS)
    paths = ["/hangs", "/eats", "/polls", "/sound"]
    app.add("/hangs", then="const call = new XMLHttpRequest(); call.open('GET', '/late'); call.send(); for (;;);")
    app.add("/eats", then=EATING)
    app.add("/polls", then="fetch('/long-poll')")
    app.add("/sound")
    website["/late"], website["/long-poll"] = after(PATIENCE_SECONDS), after(PATIENCE_SECONDS / 2)
    index.settings |= {"start_urls": list(map(website.url, paths)), "parser_memory": "300 MB", "fetch_retries": 0}

    index.crawl()

    assert [index.state(path)[1] for path in paths] == ["timeout", "parser_memory", None, None]
    assert index.paths == {"/polls", "/sound"}
    assert browser_processes() == []


def test_a_crashed_browser_or_driver_is_replaced(index, website, app):
    def kill_one(_):
        driver, *others = browser_processes()
        if (attempt := len(website.visits_to("/api/"))) <= 2:
            # A launcher script may come before the browser itself.
            browser = next(each for each in others if "chrom" in each.exe())
            (browser if attempt == 1 else driver).kill()
        return page

    app.add("/")
    page, website["/api/"] = website.answers["/api/"], kill_one
    index.settings["fetch_retries"] = 2

    index.crawl()

    assert index.paths == {"/"}
    assert [row.reason for row in index.lineage("/") if row.stage == "fetch"] == ["browser_crash"] * 2 + [None]


def test_no_browser_outlives_a_killed_task_or_sees_its_secrets(tmp_path, database_url, index, website, app, gate):
    website["/api/"] = lambda _: gate.wait(PATIENCE_SECONDS) and data({})
    write_sites(tmp_path, index.settings)
    command = Command(tmp_path, SITEDEX_DATABASE_URL=database_url)
    with command.started("crawl", "--direct") as process:
        wait_until(lambda: website.visits_to("/api/"))
        processes = browser_processes(psutil.Process(process.pid))
        chromium = processes[0].children()[0]
        assert "SITEDEX_DATABASE_URL" not in chromium.environ()
    wait_until(lambda: not any(map(is_running, processes)))


@pytest.mark.parametrize("has_sandbox", [False, True])
def test_a_strangers_url_is_rendered_only_in_the_sandbox(index, website, app, monkeypatch, has_sandbox):
    async def launch(*arguments):
        return (await real_launch(*arguments))[0], has_sandbox

    real_launch = chromium._launch
    monkeypatch.setattr(chromium, "_launch", launch)
    app.add("/")
    website.add("/plain", extra="<script>fetch('/api/')</script>")
    index.settings |= {"render": "always", "allowed_networks": "127.0.0.1"}
    additions = (Addition(website.url()), Addition(website.url("/plain")))

    index.crawl(kind=JobKind.ADD, additions=additions, from_stranger=True)

    assert index.paths == ({"/", "/plain"} if has_sandbox else {"/plain"})
    if not has_sandbox:
        assert "sandbox" in index.lineage("/")[-1].detail
        index.settings["name"] = "typed"
        index.crawl(start_urls=(website.url(),), from_stranger=True)
        index.crawl(kind=JobKind.TOPIC, topic=Topic(words="harbour"), start_urls=(website.url(),))
        assert (len(website.visits_to("/")), website.visits_to("/api/")) == (3, [])
