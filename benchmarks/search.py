"""sitedex.search beside the usual recipe, websearch_to_tsquery with ts_rank_cd. Both make snippets."""

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Engine

from benchmarks import corpus
from benchmarks.harness import print_machine, print_table, temporary_home
from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings
from sitedex.document import Document, Section
from sitedex.index.writer import settle_statistics, upsert_documents
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.queries import Queries, Query
from sitedex.store.runs import lock_site
from sitedex.store.schema import open_database

SQL = Queries(__file__)
BATCH = 250
QUERIES_OF_A_KIND = 40
MIX = ("rare word", "common word", "several words")
FILTERED = "common word, 1% pass a filter"
SITE_ID = 1


@cache
def _connect(url: str) -> tuple[Engine, Cleaner]:
    engine = open_database(url)
    return engine, Cleaner(engine, CleanSettings())


def _load(url: str, first: int) -> None:
    engine, cleaner = _connect(url)
    cleaned = {}
    for number in range(first, first + BATCH):
        text = corpus.text(number)
        document = Document(
            content_type="text/html",
            file_type="pdf" if number % 101 == 0 else "html",
            language="en",
            title=corpus.spelt(text.title),
            sections=[Section(corpus.spelt(text.body))],
        )
        cleaned[number] = cleaner.clean(CrawledDocument(document, f"https://example.org/?{number}"))
    with engine.begin() as connection:
        lock_site(connection, SITE_ID)
        SQL.add_pages(connection, site_id=SITE_ID, first=first, count=BATCH)
        upsert_documents(connection, SITE_ID, cleaned)
    with engine.begin() as connection:
        SQL.fill_recipe(connection, first=first, count=BATCH)


def _queries(size: int) -> dict[str, list[list[int]]]:
    random = np.random.default_rng(0)

    def from_a_document(count: int) -> list[int]:
        """As people search: for words that do occur together."""
        body = corpus.text(int(random.integers(size))).body
        return list(dict.fromkeys(random.choice(body[body >= 0], count).tolist()))

    def phrase() -> list[int]:
        body = corpus.text(int(random.integers(size))).body
        start = random.choice(np.flatnonzero((body[:-1] >= 0) & (body[1:] >= 0)))
        return [int(body[start]), int(body[start + 1])]

    times = range(QUERIES_OF_A_KIND)
    return {
        "rare word": [[int(random.integers(10_000, corpus.VOCABULARY))] for _ in times],
        "common word": [[int(random.integers(200))] for _ in times],
        "several words": [from_a_document(int(random.integers(2, 5))) for _ in times],
        FILTERED: [[int(random.integers(200))] for _ in times],
        "phrase": [phrase() for _ in times],
    }


def _run(connection: Connection, statement: Query, kind: str, ranks: list[int]) -> tuple[float, list[int]]:
    """Milliseconds on a warm cache, and the documents found."""
    words = " ".join(map(corpus.word, ranks))
    arguments = {"query": f'"{words}"' if kind == "phrase" else words, "file_type": "pdf" if kind == FILTERED else None}
    statement(connection, **arguments).all()
    start = time.perf_counter()
    rows = statement(connection, **arguments).all()
    return (time.perf_counter() - start) * 1000, [int(row.url.partition("?")[2]) for row in rows]


def _exhaustive_bm25(size: int, queries: Sequence[list[int]]) -> Iterator[NDArray[np.float64]]:
    """Every document's score for each query, worked out from the corpus without the database."""
    ranks = sorted(set(chain(*queries)))
    frequencies, lengths = np.zeros((size, len(ranks)), np.float32), np.zeros(size)
    for number in range(size):
        text = corpus.text(number)
        words = np.concatenate([text.title, text.title, text.body[text.body >= 0]])
        frequencies[number], lengths[number] = np.bincount(words, minlength=corpus.VOCABULARY)[ranks], len(words)
    damping = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())[:, None]
    for query in queries:
        counts = frequencies[:, np.searchsorted(ranks, query)]
        holders = np.count_nonzero(counts, axis=0)
        yield (np.log(1 + (size - holders + 0.5) / (holders + 0.5)) * counts * 2.2 / (counts + damping)).sum(axis=1)


def _overlap(found: list[int], scores: NDArray[np.float64]) -> float:
    """A document that ties with the tenth best counts as one of the ten."""
    best = np.sort(scores[scores > 0])[-10:]
    return float(np.sum(scores[found] >= best[0] * (1 - 1e-6)) / len(best)) if len(best) else 1


def _percentiles(milliseconds: Sequence[float]) -> str:
    return " / ".join(f"{value:,.0f}" for value in np.percentile(milliseconds, [50, 95]))


def _measure(engine: Engine, size: int) -> None:
    queries = _queries(size)
    with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        settle_statistics(connection)
        SQL.vacuum(connection)
        ours, recipe = (
            {kind: [_run(connection, statement, kind, ranks) for ranks in queries[kind]] for kind in queries}
            for statement in (SQL.sitedex, SQL.recipe)
        )
        disk = SQL.disk(connection).one()
    scores = _exhaustive_bm25(size, [ranks for kind in MIX for ranks in queries[kind]])
    overlaps = {kind: [_overlap(found, next(scores)) for _, found in ours[kind]] for kind in MIX}
    rows = []
    for name, kinds in {"mix of the next three": MIX, **{kind: (kind,) for kind in queries}}.items():
        times = [[run[0] for kind in kinds for run in side[kind]] for side in (ours, recipe)]
        ratio = np.percentile(times[0], 95) / np.percentile(times[1], 95)
        overlap = [value for kind in kinds for value in overlaps.get(kind, [])]
        rows.append([name, *map(_percentiles, times), f"{ratio:.2f}", f"{np.mean(overlap):.0%}" if overlap else ""])
    print_table([f"{size:,} documents", "sitedex, p50 / p95 ms", "Recipe", "Ratio of p95", "Top-ten overlap"], rows)
    print(f"\nDisk for a document: {disk.ours / size:,.0f} bytes; the recipe, {disk.recipe / size:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000], help=f"multiples of {BATCH}")
    sizes = sorted(parser.parse_args().sizes)
    print_machine()
    with temporary_home() as home:
        url = PrivateCluster(home).url()
        engine = open_database(url)
        with engine.begin() as connection:
            SQL.create(connection)
        for loaded, size in zip([0, *sizes], sizes, strict=False):
            with ProcessPoolExecutor(os.cpu_count()) as processes:
                list(processes.map(partial(_load, url), range(loaded, size, BATCH)))
            _measure(engine, size)


if __name__ == "__main__":
    main()
