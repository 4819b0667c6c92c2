"""A single-page app on a test's website: one shell for every path, which shows what an API sends."""

import json

import psutil

from tests.support.command import is_running
from tests.support.website import Response, filler

SHELL = '<!doctype html><title>App</title><div id="app"></div><script src="/app.js"></script>'
SCRIPT = """
const app = document.getElementById("app");
const add = (text) => app.firstChild.append(" " + text);
(async () => {
  const response = await fetch("/api" + (location.hash.slice(1) || location.pathname));
  const page = await response.json().catch(() => ({ html: "Something went wrong.", title: "Sorry" }));
  document.title = page.title;
  app.innerHTML = `<main>${page.html}</main>`;
  eval(page.script);
})();
"""


def script(code):
    return Response(code, content_type="text/javascript")


def data(value, status=200, **headers):
    return Response(json.dumps(value), status, headers, "application/json")


class App:
    def __init__(self, website):
        self._website = website
        website["/app.js"] = script(SCRIPT)
        website.otherwise = self._answer

    def add(self, path, html="", *, links=(), then=""):
        """The page runs `then` once it is shown. That may call add(text)."""
        menu = "".join(f'<a href="{link}">More</a> ' for link in links)
        page = {"title": f"Notes on {path}", "html": f"<p>{filler(path)}</p>{html}{menu}", "script": then}
        self._website[f"/api{path}"] = data(page)

    def _answer(self, visit):
        if visit.path.startswith("/api/"):
            return data({"title": "Not found", "html": "There is no such page."}, 404)
        if visit.path.endswith((".txt", ".xml", ".ico")):
            return Response(status=404)
        return Response(SHELL, 304 if "If-None-Match" in visit.headers else 200, {"ETag": '"shell"'})


def browser_processes(parent=None):
    """Playwright's drivers below this process, each with all that it started."""
    children = filter(is_running, (parent or psutil.Process()).children())
    drivers = [child for child in children if "run-driver" in child.cmdline()]
    return [process for driver in drivers for process in (driver, *driver.children(recursive=True))]
