"""Hybrid search beside search by words, and the embed stage beside bare ONNX Runtime."""

import argparse
import json
import os
import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from pydoc_data.topics import topics
from unittest.mock import patch

import numpy as np
import psutil
from numpy.typing import NDArray
from sqlalchemy import Connection, Engine

from benchmarks import corpus
from benchmarks.harness import print_machine, print_table, temporary_home
from benchmarks.meter import cpu_of, postmaster_of
from benchmarks.search import BATCH, COMMON, generated_document, kinds, percentiles, settled, store
from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings, EmbeddingSettings, Site
from sitedex.document import Document, Section
from sitedex.index.analysis.stems import DatabaseStems
from sitedex.index.embedders.base import Embedder, Vector
from sitedex.index.embedders.local import LocalModel
from sitedex.inputs.logins import Login
from sitedex.job import Job, JobKind
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.pipeline import embed
from sitedex.store.queries import Queries, Query
from sitedex.store.state.runs import Context, open_run
from sitedex.store.upgrade import open_database

SQL = Queries(__file__)
MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
COPIES = 4
FILTERS = {"": {}, ", 14% pass a filter": {"version": "v1"}, ", 1% pass": {"file_type": "pdf"}}


class GeneratedVectors:
    """A text's vector is the sum of a random one for each word, in which rare words count more."""

    version = "generated"

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        ranks, of_words = _word_vectors()
        sums = [of_words[[ranks[word] for word in re.findall(r"\w+", text) if word in ranks] or [0]] for text in texts]
        return [(total / np.linalg.norm(total)).tolist() for total in (each.sum(axis=0) for each in sums)]

    def embed_query(self, text: str) -> Vector:
        return self.embed([text])[0]


@cache
def _word_vectors() -> tuple[dict[str, int], NDArray[np.float64]]:
    vectors = np.random.default_rng(0).normal(size=(corpus.VOCABULARY, DIMENSIONS))
    weights = np.log(np.arange(corpus.VOCABULARY) / 20 + 1.1)
    return {corpus.word(rank): rank for rank in range(corpus.VOCABULARY)}, vectors * weights[:, None]


def _embed(engine: Engine, embedder: Embedder) -> None:
    site = Site(name="site", embeddings=EmbeddingSettings(model=MODEL))
    context = Context(engine, lambda _: site, dict[str, Login]().__getitem__)
    with patch("sitedex.embed.stage.embedder_for", return_value=embedder):
        embed(open_run(context, Job(site=site.name, kind=JobKind.REINDEX)))


def _prepared(cluster: PrivateCluster) -> Engine:
    cluster.provide_pgvector()
    engine = open_database(cluster.url())
    with engine.begin() as connection:
        SQL.create_site(connection)
    return engine


def load_passages(cluster: PrivateCluster, passages: int) -> int:
    """Returns the number of documents."""
    engine = _prepared(cluster)
    cleaner, size = Cleaner(DatabaseStems(engine), CleanSettings()), 0
    while passages > 0:
        cleaned = dict(enumerate(cleaner.clean(map(generated_document, range(size, size + BATCH))), size))
        store(engine, 1, cleaned)
        size += BATCH
        passages -= sum(len(document.passages) for document in cleaned.values())
    _embed(engine, GeneratedVectors())
    return size


def _milliseconds(connection: Connection, statement: Query, **arguments: object) -> float:
    """The server's CPU time on a warm cache, which other work on the machine changes little."""
    clock = Path(f"/proc/{SQL.backend(connection).scalar_one()}/schedstat")
    statement(connection, **arguments).all()
    before = int(clock.read_text().split()[0])
    statement(connection, **arguments).all()
    return (int(clock.read_text().split()[0]) - before) / 1e6


def measure_latency(url: str, size: int) -> None:
    asked = kinds(size)
    queries = [query for name in ("rare word", COMMON, "several words") for query in asked[name].queries]
    vectors = [f"{{{json.dumps(vector)[1:-1]}}}" for vector in GeneratedVectors().embed(queries)]
    cases = [(f"`find`{name}", SQL.find, filters) for name, filters in FILTERS.items()]
    rows = []
    with settled(url) as connection:
        for name, statement, filters in [*cases, ("`passages`", SQL.find_passages, {})]:
            timed = partial(_milliseconds, connection, statement, filters=json.dumps(filters))
            pairs = [
                (timed(query=query, embedding=None), timed(query=query, embedding=vector))
                for query, vector in zip(queries, vectors, strict=True)
            ]
            words, hybrid = zip(*pairs, strict=True)
            ratio = np.percentile(hybrid, 95) / np.percentile(words, 95)
            rows.append([name, percentiles(words), percentiles(hybrid), f"{ratio:.2f}"])
        recall = np.mean([float(SQL.recall(connection, embedding=vector).scalar_one()) for vector in vectors[-20:]])
        passages = SQL.passages(connection).scalar_one()
    print_table([f"{passages:,} passages", "By words, p50 / p95 CPU ms", "Hybrid", "Ratio of p95"], rows)
    print(f"\nFor several words, the index finds {recall:.0%} of the ten nearest documents.")


class _WatchedModel(LocalModel):
    """Keeps the texts that it gets, and this process's memory after each call."""

    def __init__(self) -> None:
        super().__init__(EmbeddingSettings(model=MODEL))
        self.texts: list[str] = []
        self.megabytes: list[float] = []

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        vectors = super().embed(texts)
        self.texts += texts
        self.megabytes.append(psutil.Process().memory_info().rss / 1e6)
        return vectors

    def bare(self, batch_size: int) -> Callable[[], None]:
        """Only the model's own work, on tokens that are ready and sorted by length."""
        ids = sorted((self._tokens(piece) for text in self.texts for piece in self._pieces("", text)), key=len)
        batches = [ids[start : start + batch_size] for start in range(0, len(ids), batch_size)]
        padded = [np.array([each + [0] * (len(batch[-1]) - len(each)) for each in batch]) for batch in batches]
        feeds = [{"input_ids": each, "attention_mask": np.sign(each), "token_type_ids": each * 0} for each in padded]

        def run() -> None:
            with ThreadPoolExecutor(os.cpu_count()) as threads:
                deque(threads.map(partial(self._session.run, None), feeds), maxlen=0)

        return run


def measure_embedding(home: Path) -> None:
    """On Python's own help texts, several times over."""
    engine = _prepared(PrivateCluster(home))
    cleaner = Cleaner(DatabaseStems(engine), CleanSettings())
    documents = [
        Document(content_type="text/plain", file_type="txt", title=name, sections=[Section(text)])
        for name, text in [*topics.items()] * COPIES
    ]
    crawled = (CrawledDocument(each, f"https://example.org/?{n}") for n, each in enumerate(documents))
    store(engine, 1, dict(enumerate(cleaner.clean(crawled))))
    model = _WatchedModel()
    postmaster = postmaster_of(home)

    def rates(work: Callable[[], None]) -> list[str]:
        def cpu_seconds() -> float:
            return time.process_time() + cpu_of(postmaster)

        wall, cpu = time.perf_counter(), cpu_seconds()
        work()
        return [f"{len(model.texts) / spent:.1f}" for spent in (time.perf_counter() - wall, cpu_seconds() - cpu)]

    rows = [["The embed stage, with PostgreSQL and the index", *rates(partial(_embed, engine, model))]]
    rows += [[f"ONNX Runtime alone, batches of {size}", *rates(model.bare(size))] for size in (1, 32)]
    print_table([f"{len(model.texts):,} passages", "In a second", "In a CPU second"], rows)
    quarter = model.megabytes[len(model.megabytes) // 4]
    print(f"\nMemory: {quarter:.0f} MB after a quarter of them, {model.megabytes[-1]:.0f} MB after all.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passages", nargs="?", type=int, default=100_000)
    passages = parser.parse_args().passages
    print_machine()
    with temporary_home() as home:
        measure_embedding(home)
    with temporary_home() as home:
        measure_latency(PrivateCluster(home).url(), load_passages(PrivateCluster(home), passages))


if __name__ == "__main__":
    main()
