"""sitedex's search beside the usual recipe, websearch_to_tsquery with ts_rank_cd. Both make snippets."""

import argparse
import os
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, Engine

from benchmarks import api, corpus
from benchmarks.harness import print_machine, print_table, temporary_home
from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings
from sitedex.document import Document, Section
from sitedex.index.analysis.stems import DatabaseStems
from sitedex.index.entry import CleanDocument
from sitedex.index.writer import settle_statistics, upsert_documents
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.queries import Queries, Query
from sitedex.store.state.runs import lock_site
from sitedex.store.upgrade import open_database

SQL = Queries(__file__)
BATCH = 200
MANY_SITES = 50
SECTION_WORDS = 200
HEADING_WORDS = 3
QUERIES_OF_A_KIND = 40
COMMON = "common word"


class Databases(NamedTuple):
    """The URLs of two databases with the same documents."""

    one_site: str
    many_sites: str


class Kind(NamedTuple):
    statement: Query
    recipe: Query | None
    queries: list[str]


def create(databases: Databases) -> None:
    for url, sites in zip(databases, [1, MANY_SITES], strict=True):
        with open_database(url).begin() as connection:
            SQL.create_sites(connection, count=sites)
            SQL.create_recipe(connection)


@cache
def _connect(url: str) -> tuple[Engine, Cleaner]:
    engine = open_database(url)
    return engine, Cleaner(DatabaseStems(engine), CleanSettings())


def generated_document(number: int) -> CrawledDocument:
    text = corpus.text(number)
    parts = np.split(text.body, range(SECTION_WORDS, len(text.body), SECTION_WORDS))
    document = Document(
        content_type="text/html",
        file_type="pdf" if number % 101 == 0 else "html",
        language="en",
        title=corpus.spelt(text.title),
        fields={"version": f"v{number % 7}"},
        sections=[
            Section(corpus.spelt(part), f"s{place}", [corpus.spelt(part[:HEADING_WORDS])])
            for place, part in enumerate(parts)
        ],
    )
    return CrawledDocument(document, f"https://example.org/?{number}")


def load(databases: Databases, first: int) -> None:
    engine, cleaner = _connect(databases.one_site)
    cleaned = dict(enumerate(cleaner.clean(map(generated_document, range(first, first + BATCH))), first))
    store(engine, 1, cleaned)
    store(_connect(databases.many_sites)[0], 1 + first // BATCH % MANY_SITES, cleaned)
    with engine.begin() as connection:
        SQL.fill_recipe(connection, first=first, count=BATCH)


def store(engine: Engine, site_id: int, cleaned: dict[int, CleanDocument]) -> None:
    with engine.begin() as connection:
        lock_site(connection, site_id)
        SQL.add_pages(connection, site_id=site_id, first=min(cleaned), count=len(cleaned))
        upsert_documents(connection, site_id, cleaned)


def kinds(size: int, text_of: Callable[[int], corpus.Text] = corpus.text) -> dict[str, Kind]:
    random = np.random.default_rng(0)

    def body() -> corpus.Ranks:
        return text_of(int(random.integers(size))).body

    def several() -> str:
        """As people search: for words that do occur together."""
        words = body()
        return corpus.spelt(random.choice(words[words >= 0], random.integers(2, 5)))

    def phrase() -> str:
        words = body()
        start = random.choice(np.flatnonzero((words[:-1] >= 0) & (words[1:] >= 0)))
        return f'"{corpus.spelt(words[start : start + 2])}"'

    def phrase_with_noise() -> str:
        """The slow phrases of prose, such as "of a power": many documents have both pairs, and few have the phrase."""
        triples = np.lib.stride_tricks.sliding_window_view(body(), 3)
        return f'"{corpus.spelt(random.choice(triples[(triples < 0).sum(axis=1) == 2]))}"'

    def mistyped() -> str:
        query = several()
        return query[:-2] + query[-1] + query[-2]

    def many(make: Callable[[], str]) -> list[str]:
        return [make() for _ in range(QUERIES_OF_A_KIND)]

    common, rare = (
        many(lambda: corpus.word(int(random.integers(200)))),
        many(lambda: corpus.word(int(random.integers(10_000, corpus.VOCABULARY)))),
    )
    return {
        "rare word": Kind(SQL.search, SQL.recipe, rare),
        COMMON: Kind(SQL.search, SQL.recipe, common),
        "several words": Kind(SQL.search, SQL.recipe, many(several)),
        "phrase": Kind(SQL.find, SQL.recipe, many(phrase)),
        "phrase with two noise words": Kind(SQL.find, SQL.recipe, many(phrase_with_noise)),
        "typing": Kind(SQL.find_while_typing, None, many(lambda: several()[: -int(random.integers(1, 6))])),
        "typo": Kind(SQL.find, None, many(mistyped)),
        "filtered, 1% pass": Kind(SQL.find_filtered, None, common),
        "with total": Kind(SQL.find, None, many(several)),
        "facets of a common word": Kind(SQL.facets, None, common),
    }


def milliseconds(connection: Connection, statement: Query, queries: Sequence[str]) -> list[float]:
    """On a warm cache."""
    times = []
    for query in queries:
        statement(connection, query=query).all()
        start = time.perf_counter()
        statement(connection, query=query).all()
        times.append((time.perf_counter() - start) * 1000)
    return times


def percentiles(times: Sequence[float]) -> str:
    return " / ".join(f"{value:,.0f}" for value in np.percentile(times, [50, 95])) if times else ""


def settled(url: str) -> Connection:
    connection = open_database(url).execution_options(isolation_level="AUTOCOMMIT").connect()
    settle_statistics(connection)
    SQL.vacuum(connection)
    return connection


def measure(databases: Databases, size: int) -> None:
    asked = kinds(size)
    times: dict[str, dict[str, list[float]]] = defaultdict(dict)
    with settled(databases.one_site) as one_site, settled(databases.many_sites) as many_sites:
        for name, (statement, recipe, queries) in asked.items():
            times[name]["one"] = milliseconds(one_site, statement, queries)
            times[name]["many"] = milliseconds(many_sites, statement, queries)
            times[name]["recipe"] = milliseconds(one_site, recipe, queries) if recipe else []
        agreement = SQL.agreement(one_site, queries=asked["several words"].queries + asked["with total"].queries).one()
        disk = SQL.disk(one_site).one()
    slowest = np.percentile(times[COMMON]["recipe"], 95)
    print_table(
        [f"{size:,} documents", "p50 / p95 ms", f"As {MANY_SITES} sites", "Recipe", f"p95 to the recipe's {COMMON}"],
        [
            [name, *map(percentiles, sides.values()), f"{np.percentile(sides['one'], 95) / slowest:.2f}"]
            for name, sides in times.items()
        ],
    )
    print(f"\nFor several words, {agreement.places:.1%} of the top ten are those of a search without a budget,")
    print(f"and {agreement.firsts:.1%} of the first results.")
    print(f"Disk for a document: {disk.ours / size:,.0f} bytes; the recipe, {disk.recipe / size:,.0f}")
    api.measure(databases.one_site, "site1", asked["rare word"].queries + asked["with total"].queries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000], help=f"multiples of {BATCH}")
    sizes = sorted(parser.parse_args().sizes)
    print_machine()
    with temporary_home() as first, temporary_home() as second:
        databases = Databases(PrivateCluster(first).url(), PrivateCluster(second).url())
        create(databases)
        for loaded, size in zip([0, *sizes], sizes, strict=False):
            with ProcessPoolExecutor(os.cpu_count()) as processes:
                list(processes.map(partial(load, databases), range(loaded, size, BATCH)))
            measure(databases, size)


if __name__ == "__main__":
    main()
