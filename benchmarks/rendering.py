"""Crawls with `render`: an app beside plain Playwright, an app ten times as large, and a manual that needs none."""

import json
import sys
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.harness import print_table, temporary_home
from benchmarks.meter import Cost, crawl, measure
from benchmarks.server import folder_pages, generated_pages, serving
from sitedex.fetch.sources.browser.installation import find_chromium, try_chromium
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.search.export import documents_of
from sitedex.store.database import connect

CONCURRENCY, LATENCY, ROUNDS = 4, 0.02, 3
_SHELL = b'<!doctype html><title>App</title><div id="app"></div><script type="module" src="/app.js"></script>'
_VIEW = """
const page = new DOMParser().parseFromString(await (await fetch(`/api${location.pathname}.json`)).json(), "text/html");
document.title = page.title;
document.getElementById("app").append(...page.body.childNodes);
"""
_FUNCTIONS_OF_A_FRAMEWORK = 3000  # About 250 kB.


class ProcessTree:
    """Samples all that this process starts from now on. Chromium's processes are missing from a parent's own counts."""

    def __init__(self) -> None:
        self.peak_megabytes = 0.0  # Of all together, with shared memory counted once.
        self.had_a_browser = False
        self._earlier = set(psutil.Process().children(recursive=True))
        self._cpu: dict[psutil.Process, float] = {}

    def sample(self, _: Cost) -> None:
        memory = 0
        for process in set(psutil.Process().children(recursive=True)) - self._earlier:
            with suppress(psutil.Error):
                self._cpu[process] = sum(process.cpu_times()[:2])
                self.had_a_browser |= "run-driver" in process.cmdline()
                memory += process.memory_full_info().pss
        self.peak_megabytes = max(self.peak_megabytes, memory / 1e6)

    def cpu(self, cost: Cost) -> float:
        return sum(self._cpu.values()) + cost.database_cpu


def rendering(pages: int = 200) -> None:
    print(f"\n{try_chromium()}: {find_chromium()}")
    runs = {
        "Playwright, a new tab for each page": (pages, *_baseline(pages)),
        "Playwright, reusing its tabs": (pages, *_baseline(pages, "--reuse-tabs")),
        "sitedex `--direct`": (pages, *_rendered_crawl(pages)),
        "The same, on a larger app": (10 * pages, *_rendered_crawl(10 * pages)),
    }
    print_table(
        ["Rendering", "Pages", "Pages a second", "CPU ms a page", "Peak MB"],
        (
            [name, f"{n:,}", f"{n / cost.wall:.1f}", f"{tree.cpu(cost) / n * 1000:.0f}", f"{tree.peak_megabytes:.0f}"]
            for name, (n, cost, tree) in runs.items()
        ),
    )


def auto_on_a_manual(manual: Path) -> None:
    costs: dict[str, list[Cost]] = {"never": [], "auto": []}
    with serving(partial(folder_pages, {"manual": manual})) as origin:
        for render in list(costs) * ROUNDS:
            with temporary_home() as home:
                tree, site = ProcessTree(), {"name": "manual", "start_urls": [f"{origin}/manual/"], "render": render}
                costs[render].append(crawl(home, [site], "--direct", on_progress=tree.sample))
            if tree.had_a_browser:
                sys.exit("A browser was started for a static manual")
    print_table(
        ["`render` on a static manual", "CPU s", "Wall s"],
        (
            [render, f"{median(cost.cpu for cost in each):.1f}", f"{median(cost.wall for cost in each):.1f}"]
            for render, each in costs.items()
        ),
    )


def app_pages(count: int, target: str) -> bytes | None:
    """The pages of `generated_pages`, as a single-page app."""
    if target == "/app.js":
        return _bundle()
    if target.startswith("/api/"):
        page = generated_pages(count, target.removeprefix("/api").removesuffix(".json"))
        return page and json.dumps(page.decode()).encode()
    return _SHELL if target[1:].isdecimal() else None


@cache
def _bundle() -> bytes:
    parts = (
        f"function part{n}(props) {{ return {{...props, key: 'part{n}', size: props.size + {n}}}; }}"
        for n in range(_FUNCTIONS_OF_A_FRAMEWORK)
    )
    return f"const parts = [{','.join(parts)}]; parts.slice(0, 300).forEach(part => part({{size: 1}}));{_VIEW}".encode()


def _baseline(pages: int, *flags: str) -> tuple[Cost, ProcessTree]:
    options = [f"--pages={pages}", f"--concurrency={CONCURRENCY}", *flags]
    options += [f"--program={program}"] if (program := find_chromium()) else []
    with temporary_home() as home, serving(partial(app_pages, pages), LATENCY) as origin:
        tree = ProcessTree()
        command = [sys.executable, "-m", "benchmarks.plain_playwright", f"{origin}/0", *options]
        return measure(home, command, tree.sample), tree


def _rendered_crawl(pages: int) -> tuple[Cost, ProcessTree]:
    with temporary_home() as home, serving(partial(app_pages, pages), LATENCY) as origin:
        site: dict[str, Any] = {"name": "app", "start_urls": [f"{origin}/0"], "concurrency": CONCURRENCY}
        crawl(home, [site | {"name": "migrates", "start_urls": [f"{origin}/api/0.json"]}], "--direct")
        tree = ProcessTree()
        cost = crawl(home, [site | {"render": "auto"}], "--direct", on_progress=tree.sample)
        engine = connect(PrivateCluster(home).url())
        indexed = sum(1 for _ in documents_of(engine, "app"))
        engine.dispose()
    if indexed != pages:
        sys.exit(f"{indexed} of {pages} pages were indexed")
    return cost, tree
