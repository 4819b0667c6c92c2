"""One site's whole life at several sizes, up to a million pages. Stopped and started again, it goes on."""

import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Engine

from benchmarks import corpus, large_site, readers
from benchmarks.harness import print_table
from benchmarks.ledger import Ledger
from benchmarks.meter import SITEDEX, Cost, crawl, measure, write_sites
from benchmarks.server import free_port, serving
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.queries import Queries, Query
from sitedex.store.upgrade import open_database

SQL = Queries(__file__)
SITE = "large"
RECRAWLS = 5
EDITED_PAGES = 2000
_TWICE = [sys.executable, "-m", "benchmarks.twice"]
_TRIM = [sys.executable, "-m", "benchmarks.trim"]

Figures = dict[str, Mapping[str, float]]  # By table, and then by row.


class _Trial:
    """The steps at one size. Each is run once, and its result kept in the ledger."""

    def __init__(self, home: Path, size: int, engine: Engine) -> None:
        self._home, self._size, self._engine = home, size, engine
        self._ledger = Ledger(home / "ledger.json")
        self._port = self._ledger.once("port", free_port)  # It is part of every URL.
        self._origin = f"http://127.0.0.1:{self._port}"

    def run(self) -> Figures:
        once, size = self._ledger.once, self._size
        with self._serving(is_edited=False):
            first = self._command("first crawl", "crawl")
            once("all indexed", lambda: self._expect(SQL.documents, (size,)))
            disk = [once("disk", self._disk)]
            searches = once("searches", lambda: readers.search_milliseconds(self._engine, size))
            waits = once("pages", self._pages_and_commands)
            recrawls = []
            for number in range(1, RECRAWLS + 1):
                recrawls.append(self._command(f"recrawl {number}", "crawl"))
                once(f"recrawl {number} changed nothing", lambda: self._expect(SQL.last_crawl, (0, size)))
                disk.append(once(f"disk {number}", self._disk))
        with self._serving(is_edited=True):
            during = once("during a crawl", lambda: readers.searches_during(self._add_edited, self._engine, size))
            once("all edits loaded", lambda: self._expect(SQL.edited_documents, (min(size, EDITED_PAGES),)))
        costs = {
            "First crawl": first,
            "Unchanged recrawl": sorted(recrawls, key=lambda cost: cost.cpu)[RECRAWLS // 2],
            "`reindex`": self._command("reindex", "reindex", clean={"numbers": False}),
            "Maintenance": self._ledger.cost("maintenance", partial(measure, self._home, _TRIM)),
            "`remove --site`": self._ledger.cost(
                "remove", partial(measure, self._home, [SITEDEX, "remove", "--site", SITE])
            ),
        }
        return {
            "CPU ms a page": {name: 1000 * cost.cpu / size for name, cost in costs.items()},
            "PostgreSQL's part": {name: 1000 * cost.database_cpu / size for name, cost in costs.items()},
            "Wall ms a page": {name: 1000 * cost.wall / size for name, cost in costs.items()},
            "Largest process, MB": {name: cost.peak_megabytes for name, cost in costs.items()},
            "PostgreSQL's, MB": {name: cost.database_own_megabytes for name, cost in costs.items()},
            "p95 of a search, ms": searches,
            f"{readers.CLIENTS} clients during a crawl": during,
            "Wait, ms": waits,
            "Disk kB a page, without lineage": {
                f"After {count} recrawls": disk[count] / size / 1000 for count in range(RECRAWLS + 1)
            },
        }

    def _serving(self, *, is_edited: bool) -> AbstractContextManager[str]:
        return serving(partial(large_site.page, self._size, is_edited), port=self._port)

    def _site(self) -> dict[str, Any]:
        return {"name": SITE, "start_urls": [f"{self._origin}/0"], "max_pages": 2 * self._size}

    def _add_edited(self) -> None:
        """A crawl through all stages, whose length does not grow with the site."""
        urls = [f"{self._origin}/{number}" for number in range(min(self._size, EDITED_PAGES))]
        crawl(self._home, [self._site()], "--direct", "--site", SITE, *urls, command="add")

    def _command(self, step: str, command: str, **settings: Any) -> Cost:
        config = write_sites(self._home, [self._site() | settings])
        arguments = [*_TWICE, str(SITEDEX), command, "--quiet", "--direct", "--config", str(config)]
        return self._ledger.cost(step, partial(measure, self._home, arguments))

    def _pages_and_commands(self) -> dict[str, float]:
        url = f"{self._origin}/{self._size - 1}"
        pages = readers.page_milliseconds(self._engine, SITE, url, corpus.word(0))
        return pages | readers.command_milliseconds(self._home, SITE, url)

    def _expect(self, query: Query, expected: tuple[int, ...]) -> None:
        with self._engine.connect() as connection:
            if (found := tuple(query(connection).one())) != expected:
                sys.exit(f"{query.sql} gives {found}, not {expected}")

    def _disk(self) -> int:
        """After a vacuum, which autovacuum would run between daily crawls."""
        with self._engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            SQL.vacuum(connection)
            return int(SQL.bytes_without_lineage(connection).scalar_one())


def million(sizes: Sequence[int], folder: Path) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):  # A background job would ignore SIGINT, and so would its crawl.
        signal.signal(number, signal.default_int_handler)
    print(f"The databases and results are in {folder}. Delete that to start afresh.", flush=True)
    try:
        results = [_figures(folder / str(size), size) for size in sizes]
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
    for table, rows in results[0].items():
        values = {row: [each[table][row] for each in results] for row in rows}
        print_table(
            [table, *(f"{size:,} pages" for size in sizes), "Last ÷ first"],
            (
                [row, *map(_rounded, each), f"{each[-1] / each[0]:.2f}" if each[0] else ""]
                for row, each in values.items()
            ),
        )


def _figures(home: Path, size: int) -> Figures:
    cluster = PrivateCluster(home)
    cluster.start()
    try:
        return _Trial(home, size, open_database(cluster.url())).run()
    finally:
        cluster.stop()


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"
