"""examples/search-box, started as its README says."""

import runpy
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from sitedex.admin.grants import grant
from sitedex.document import Section
from tests.support.search_index import ORIGIN, Index, document

SERVER = Path(__file__).parents[2] / "examples" / "search-box" / "server.py"
MARKUP = "<img src=x id=injected>"


@pytest.fixture
def address(engine, database_url):
    index, role = Index(engine), f"searchbox_{uuid4().hex}"
    sections = [Section("Preserves."), Section(f"Boiling marmalade {MARKUP}", "boiling", ["Boiling"])]
    leaflet = document("Marmalade and marmalade.", title="Marmalade", file_type="pdf")
    index.add({"guide": document(title=MARKUP, sections=sections), "leaflet": leaflet, "other": "Toast."})
    index.add({"secret": "Marmalade."}, site="intranet")
    index.sql(f"create role {role} login")
    grant(engine, role, ["docs"])
    command = [sys.executable, SERVER, f"{database_url}&user={role}", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


def test_typing_narrowing_and_opening_a_result_with_the_keyboard(browser, address):
    with closing(browser.new_page()) as page:
        expect.set_options(timeout=120_000)
        page.route(f"{ORIGIN}**", lambda route: route.fulfill(body="opened"))
        page.goto(address)
        box, status, hits = page.get_by_role("combobox"), page.get_by_role("status"), page.get_by_role("option")
        expect(status).to_have_text("3 results")

        box.fill("marmlade ")
        expect(status).to_have_text("2 results for “marmalade ”")
        box.press("Escape")
        expect(status).to_have_text("3 results")
        box.fill("marm")
        expect(hits.locator("b")).to_have_text(["Marmalade", f"{MARKUP} › Boiling"])
        assert page.locator("#injected").count() == 0

        for wanted in ["1 result", "2 results"]:
            page.get_by_role("button", name="file_type: pdf").click()
            expect(status).to_have_text(wanted)

        box.press("ArrowDown")
        box.press("Enter")
        page.wait_for_url(f"{ORIGIN}guide#boiling")


def test_a_request_that_the_browser_has_dropped_is_no_error(capsys):
    ours, browsers = socket.socketpair()
    with ours:
        with browsers:
            browsers.sendall(b"GET / HTTP/1.1\r\n\r\n")
        runpy.run_path(str(SERVER))["SearchHandler"](None, ours, ("127.0.0.1", 0), None)
    assert '"GET / HTTP/1.1" 200' in capsys.readouterr().err
