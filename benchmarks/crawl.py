"""Crawls on loopback: two manuals beside Scrapy, one slow host, and on request a million pages."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from benchmarks.findability import print_findability
from benchmarks.harness import print_machine, print_table, temporary_home
from benchmarks.markdown import print_markdown_cost
from benchmarks.meter import Cost, crawl, measure
from benchmarks.million import million
from benchmarks.ocr import ocr
from benchmarks.rendering import auto_on_a_manual, rendering
from benchmarks.server import Pages, folder_pages, generated_pages, serving
from benchmarks.stages import print_profile
from benchmarks.workers import print_workers
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.database import connect
from sitedex.store.queries import Queries, Query

SQL = Queries(__file__)
MANUALS = {
    "python": Path("/usr/share/doc/python3.11/html"),
    "postgresql": Path("/usr/share/doc/postgresql-doc-15/html"),
}
LATENCY, CONCURRENCY = 0.1, 16


def _ask(home: Path, query: Query) -> list[Any]:
    engine = connect(PrivateCluster(home).url())
    with engine.connect() as connection:
        rows = list(query(connection))
    engine.dispose()
    return rows


def _manual_pages() -> Pages:
    if not all(path.is_dir() for path in MANUALS.values()):
        sys.exit("This needs Debian's manuals: apt-get install python3.11-doc postgresql-doc-15")
    return partial(folder_pages, MANUALS)


def _manual_sites(origin: str) -> list[dict[str, Any]]:
    return [{"name": name, "start_urls": [f"{origin}/{name}/"]} for name in MANUALS]


def _first_crawl(home: Path, origin: str, expected: set[str], *flags: str) -> Cost:
    cost = crawl(home, _manual_sites(origin), *flags)
    if differing := expected ^ _paths(home, SQL.indexed_urls, origin):
        sys.exit(f"The two did not index the same pages: {sorted(differing)[:10]}")
    return cost


def _paths(home: Path, query: Query, origin: str) -> set[str]:
    """A folder and its index.html are one page, which the baseline stores twice."""
    urls = [url for (url,) in _ask(home, query) if url.startswith(origin)]
    return {url.removeprefix(origin).removesuffix("/index.html").rstrip("/") for url in urls}


def manuals() -> None:
    with serving(_manual_pages()) as origin:
        with temporary_home() as home:
            arguments = [PrivateCluster(home).url(), *(site["start_urls"][0] for site in _manual_sites(origin))]
            baseline = measure(home, [sys.executable, "-m", "benchmarks.baseline", *arguments])
            theirs = _paths(home, SQL.baseline_urls, origin)
        with temporary_home() as home:
            costs = {"sitedex `--direct`": _first_crawl(home, origin, theirs, "--direct")}
            costs["A recrawl with nothing changed"] = crawl(home, _manual_sites(origin), "--direct")
            unchanged, loaded = _ask(home, SQL.recrawled)[0]
            if unchanged < len(theirs) or loaded:
                sys.exit(f"The recrawl found {unchanged} pages unchanged, and loaded {loaded}")
        with temporary_home() as home, serving(partial(generated_pages, 1)) as other:
            crawl(home, [{"name": "sets-up-airflow", "start_urls": [f"{other}/0"]}])
            costs["sitedex through the DAG"] = _first_crawl(home, origin, theirs)
    print_table(
        [
            f"{len(theirs):,} pages",
            "CPU s",
            "PostgreSQL's part",
            "Wall s",
            "Baseline's CPU ÷ this",
            "Baseline's wall ÷ this",
        ],
        (
            [
                name,
                *(
                    f"{each:.1f}"
                    for each in (
                        cost.cpu,
                        cost.database_cpu,
                        cost.wall,
                        baseline.cpu / cost.cpu,
                        baseline.wall / cost.wall,
                    )
                ),
            ]
            for name, cost in ({"Scrapy and trafilatura": baseline} | costs).items()
        ),
    )


def text() -> None:
    with serving(_manual_pages()) as origin, temporary_home() as home:
        crawl(home, _manual_sites(origin), "--direct")
        print_findability(PrivateCluster(home).url(), origin, MANUALS)


def profile() -> None:
    with serving(_manual_pages()) as origin:
        print_profile(_manual_sites(origin))


def workers() -> None:
    with serving(_manual_pages()) as origin:
        print_workers([f"{origin}/{name}/" for name in MANUALS])


def latency() -> None:
    with temporary_home() as home, serving(partial(generated_pages, 3000), LATENCY) as origin:
        crawl(home, [{"name": "slow", "start_urls": [f"{origin}/0"], "concurrency": CONCURRENCY}], "--direct")
        (rate,) = _ask(home, SQL.fetch_rate)[0]
    most = CONCURRENCY / LATENCY
    print(
        f"\nOne slow host: {rate:.0f} requests a second, {rate / most:.0%} of the {most:.0f} that it allows", flush=True
    )


def render() -> None:
    rendering()
    _manual_pages()
    auto_on_a_manual(MANUALS["postgresql"])


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "manuals": manuals,
        "text": text,
        "latency": latency,
        "render": render,
        "ocr": ocr,
        "profile": profile,
        "workers": workers,
        "markdown": partial(print_markdown_cost, MANUALS),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*parts, "million"], default=list(parts))
    parser.add_argument("--sizes", nargs="+", type=int, default=[30_000, 300_000], help="for the part million")
    parser.add_argument("--folder", type=Path, default=user_cache_path("sitedex") / "million", help="for its databases")
    given = parser.parse_args()
    parts["million"] = partial(million, given.sizes, given.folder.absolute())
    print_machine()
    for name in given.only:
        parts[name]()


if __name__ == "__main__":
    main()
