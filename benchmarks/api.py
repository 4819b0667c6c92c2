"""What `sitedex serve` adds to the time of `find`, and whether it bears many clients at once."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit

from sitedex.inputs import environment
from sitedex.store.database import connect
from sitedex.store.queries import Queries

SQL = Queries(__file__)
CLIENTS = 32
ROUNDS = 5


@contextmanager
def served(database_url: str, site: str) -> Iterator[str]:
    """The host and port of a server with default settings."""
    with subprocess.Popen(
        [Path(sys.executable).with_name("sitedex"), "serve", "--site", site, "--port", "0"],
        env=os.environ | {environment.DATABASE_URL: database_url},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stderr
            yield urlsplit(server.stderr.readline().split()[-1]).netloc
        finally:
            server.terminate()


def is_answered(connection: HTTPConnection, query: str) -> bool:
    try:
        connection.request("GET", f"/api/find?{urlencode({'query': query})}")
        response = connection.getresponse()
        response.read()
    except (OSError, HTTPException):
        connection.close()
        return False
    return response.status == HTTPStatus.OK


def medians(database_url: str, site: str, address: str, queries: Sequence[str]) -> tuple[float, float]:
    """Milliseconds in SQL and through the API. They take turns, and the first round only warms the caches."""
    in_sql, through_api = [], []
    engine = connect(database_url).execution_options(isolation_level="AUTOCOMMIT")
    with engine.connect() as database, closing(HTTPConnection(address)) as connection:
        for query in [*queries] * (1 + ROUNDS):
            start = time.perf_counter()
            SQL.find(database, query=query, site=site).all()
            middle = time.perf_counter()
            if not is_answered(connection, query):
                sys.exit(f"the API did not answer {query!r}")
            in_sql.append(middle - start)
            through_api.append(time.perf_counter() - middle)
    return median(in_sql[len(queries) :]) * 1000, median(through_api[len(queries) :]) * 1000


def errors_of_one_client(address: str, queries: Sequence[str], _: int) -> int:
    with closing(HTTPConnection(address, timeout=60)) as connection:
        return sum(not is_answered(connection, query) for query in queries)


def measure(database_url: str, site: str, queries: Sequence[str]) -> None:
    with served(database_url, site) as address:
        in_sql, through_api = medians(database_url, site, address, queries)
        print(f"The API adds {through_api - in_sql:.1f} ms to the median of find, {in_sql:.1f} ms (target: 3 at most).")
        start, requests = time.perf_counter(), CLIENTS * len(queries)
        with ThreadPoolExecutor(CLIENTS) as clients:
            errors = sum(clients.map(partial(errors_of_one_client, address, queries), range(CLIENTS)))
        rate = requests / (time.perf_counter() - start)
        print(f"{CLIENTS} clients at once: {errors} errors in {requests:,} requests, {rate:,.0f} a second.")
