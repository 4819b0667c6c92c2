"""What those who read a large site's index wait for: searches, the pages inside Airflow, and commands."""

import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import numpy as np
from fastapi.testclient import TestClient
from psycopg.errors import LockNotAvailable
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from benchmarks import large_site
from benchmarks.meter import SITEDEX, measure
from benchmarks.search import Kind, kinds
from sitedex.store.queries import Queries
from sitedex.web.app import build_app
from sitedex.web.viewer import Viewer, dags_of_sites

SQL = Queries(__file__)
CLIENTS = 8
TRIES = 3


def search_milliseconds(engine: Engine, size: int) -> dict[str, float]:
    """The p95 of each kind of search, on a warm cache."""
    found = {}
    with engine.connect() as connection:
        for name, (statement, _, queries) in _kinds(size).items():
            times = []
            for query in queries * 2:
                start = time.perf_counter()
                statement(connection, query=query).all()
                times.append(time.perf_counter() - start)
            found[name] = _p95_milliseconds(times[len(queries) :])
    return found


def searches_during(work: Callable[[], object], engine: Engine, size: int) -> dict[str, float]:
    """Each client sends its next search as soon as it has an answer."""
    searches = [(kind.statement, query) for kind in _kinds(size).values() for query in kind.queries]
    times: list[float] = []
    errors: list[DBAPIError] = []
    ended = threading.Event()

    def client(number: int) -> None:
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            SQL.refuse_to_wait(connection)
            for place in cycle(np.random.default_rng(number).permutation(len(searches))):
                if ended.is_set():
                    break
                (statement, query), start = searches[place], time.perf_counter()
                try:
                    statement(connection, query=query).all()
                    times.append(time.perf_counter() - start)
                except DBAPIError as error:
                    errors.append(error)
            connection.invalidate()  # Keeps its time-out out of the pool.

    start = time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = threads.map(client, range(CLIENTS))
        try:
            work()
        finally:
            ended.set()
        list(clients)
    waits = sum(isinstance(error.orig, LockNotAvailable) for error in errors)
    return {
        "searches a second": len(times) / (time.monotonic() - start),
        "p95 ms": _p95_milliseconds(times),
        "waits for a lock": waits,
        "other errors": len(errors) - waits,
    }


def page_milliseconds(engine: Engine, site: str, url: str, query: str) -> dict[str, float]:
    """Without Airflow's check of the login."""
    with engine.begin() as connection:
        run = SQL.name_the_last_run(connection).one()
    addresses = {
        "Sites": "/",
        "One site": f"/site?site={site}",
        "Its crawls": f"/crawls?site={site}",
        "A document": f"/document?site={site}&url={url}",
        "A run's tab": f"/run?dag_id={run.dag_id}&run_id={run.dag_run_id}",
        "URLs with a reason": f"/urls?crawl_id={run.crawl_id}&reason=not_found",
        "Lineage": f"/lineage?url={url}",
        "Search": f"/search?q={query}",
        "Link report": f"/links?site={site}",
    }
    client = TestClient(
        build_app(lambda: Viewer.of(engine, dags_of_sites(engine, set()), {run.dag_id}, lambda *_: None, ()), "")
    )
    waits = {name: _median_milliseconds(client, address) for name, address in addresses.items()}
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        try:
            SQL.set_status(connection, crawl_id=run.crawl_id, status="running")
            return waits | {"A run's tab, while it is open": _median_milliseconds(client, addresses["A run's tab"])}
        finally:
            SQL.set_status(connection, crawl_id=run.crawl_id, status="succeeded")


def _median_milliseconds(client: TestClient, address: str) -> float:
    times = []
    for _ in range(TRIES):
        start = time.perf_counter()
        client.get(address).raise_for_status()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def command_milliseconds(home: Path, site: str, url: str) -> dict[str, float]:
    """With the time that Python takes to start."""
    commands = {"status": [], "explain": [url], "links": [site]}
    return {
        f"`sitedex {name}`": 1000 * statistics.median(measure(home, [SITEDEX, name, *more]).wall for _ in range(TRIES))
        for name, more in commands.items()
    }


def _kinds(size: int) -> dict[str, Kind]:
    """The generated site has only web pages, so its filter is by a keyword."""
    found = kinds(size, large_site.text_of)
    return found | {name: kind._replace(statement=SQL.find_tagged) for name, kind in found.items() if "filter" in name}


def _p95_milliseconds(seconds: list[float]) -> float:
    return float(np.percentile(seconds, 95)) * 1000
