"""One `sitedex up` and one Chromium for all these tests, since starting them is slow."""

import json
import os
import re
import threading
from contextlib import closing
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect, sync_playwright

from sitedex.fetch.sources.browser.installation import find_chromium
from sitedex.local.postgres.cluster import PrivateCluster
from tests.support.command import PATIENCE_SECONDS, Command, ended, write_sites
from tests.support.pages import free_port
from tests.support.website import Website, article

MARKUP = "&lt;img src=x onerror=alert(1)&gt;"
# A user's own airflow.cfg, which lacks the keys that Airflow would have written there.
OWN_SETTINGS = f"""
[core]
dagbag_import_timeout = {PATIENCE_SECONDS}
[dag_processor]
# No test edits the sites file, so one reading will do.
min_file_process_interval = 3600
"""


@dataclass
class Up:
    process: object
    command: Command
    address: str
    password: str
    website: Website
    gate: threading.Event  # The page /slow answers once this is set.


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    folder, port, gate = tmp_path_factory.mktemp("up"), free_port(), threading.Event()
    command = Command(folder, SITEDEX_HOME=str(folder / "home"))
    (folder / "home/airflow").mkdir(parents=True)
    (folder / "home/airflow/airflow.cfg").write_text(OWN_SETTINGS)
    with closing(Website()) as website:
        website.add("/", links=["/slow", "/markup", "/missing"])
        website.add("/markup", f"The turbine {MARKUP} turns.", title=f"Turbines {MARKUP}")
        website["/slow"] = lambda _: gate.wait(PATIENCE_SECONDS) and article("slow")
        mill = {"name": "mill", "start_urls": website.url(), "request_timeout": PATIENCE_SECONDS}
        wrong = mill | {"name": "misspelt", "max_dept": 3}, mill | {"name": "pooled", "pool": "crawlerz"}
        write_sites(folder, mill, *wrong, allowed_networks="127.0.0.1/32")
        with command.started("up", "--port", str(port)) as process:
            try:
                assert process.stdout.readline() == f"Airflow is ready at http://127.0.0.1:{port}\n", ended(process)
                passwords = re.fullmatch("Log in as admin, with the password in (.+)\n", process.stdout.readline())[1]
                password = json.loads((folder / passwords).read_text())["admin"]
                yield Up(process, command, f"http://127.0.0.1:{port}", password, website, gate)
            finally:
                process.terminate()
                process.wait(PATIENCE_SECONDS)
                PrivateCluster(folder / "home").stop()


@pytest.fixture(scope="module")
def browser():
    if not find_chromium() and os.geteuid() != 0:  # For root, `make test` installs it.
        pytest.skip("the browser tests need Chromium: install it with your system's package manager")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"])
        with closing(chromium):
            yield chromium


@pytest.fixture(scope="module")
def page(browser, up):
    """Logged in."""
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    page = browser.new_context(viewport={"width": 1400, "height": 900}, reduced_motion="reduce").new_page()
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.goto(up.address)
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", up.password)
    page.click("[type=submit]")
    page.get_by_role("link", name="sitedex", exact=True).wait_for()
    return page
