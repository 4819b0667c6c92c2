"""One site's vectors in pgvector: their table, their model and their index."""

import time
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from psycopg.errors import DeadlockDetected, InsufficientPrivilege
from sqlalchemy import Connection, Row
from sqlalchemy.exc import DBAPIError

from sitedex.config import EmbeddingSettings
from sitedex.index.embedders.base import EmbeddingError, Vector
from sitedex.index.writer import forget_vectors
from sitedex.installation.pgvector import check_pgvector
from sitedex.store.database import first_line
from sitedex.store.locks import lock_documents
from sitedex.store.queries import Queries, records
from sitedex.store.state.workers import POLL_SECONDS, Worker

SQL = Queries(__file__)
SMALLEST_INDEXED = 500  # Below this many passages, a scan is as quick as an index.

PassageKey = tuple[int, int]  # The page's id and the hash of the passage's text.


class LengthChanged(EmbeddingError):
    """The site's vectors have been dropped, because the model's new ones have another length."""


class VectorStore:
    """Keeps the old model's vectors until the new one has given its first, so a wrong setting loses nothing."""

    def __init__(self, worker: Worker, settings: EmbeddingSettings, fingerprint: str) -> None:
        self._worker = worker
        self._identity = {
            "site_id": worker.run.site_id,
            "fingerprint": fingerprint,
            "settings": settings.model_dump_json(exclude_defaults=True),
        }
        self._create_table()
        with worker.transaction() as connection:
            self._model = SQL.keep_model(connection, **self._identity).one_or_none()

    @property
    def model_id(self) -> int | None:
        return self._model.id if self._model else None

    @property
    def dimensions(self) -> int | None:
        return self._model.dimensions if self._model else None

    def known(self, page_ids: list[int]) -> set[PassageKey]:
        with self._worker.run.engine.connect() as connection:
            return {tuple(row) for row in SQL.known(connection, page_ids=page_ids, model_id=self.model_id)}

    def add(self, vectors: Mapping[PassageKey, Vector]) -> None:
        """The vectors must have one length. If the site's stored vectors have another, those are dropped."""
        if not vectors:
            return
        self._use_length(len(next(iter(vectors.values()))))
        rows = [
            {"page_id": page_id, "text_hash": text_hash, "embedding": msgspec.json.encode(vector).decode()}
            for (page_id, text_hash), vector in vectors.items()
        ]
        with self._worker.transaction(changes_documents=True) as connection:
            SQL.add.for_each(connection, [row | {"model_id": self.model_id} for row in rows])

    def complete(
        self,
        connection: Connection,
        documents: Sequence[Row[Any]],
        hashes: dict[int, list[int]],
        refused: Container[int],
    ) -> list[int]:
        """Lets searches use these documents' vectors, and drops those of passages that are gone. Returns their ids."""
        if self._model is None:
            return []
        named = [
            {
                "page_id": each.page_id,
                "digest": each.digest,
                "text_hashes": hashes[each.page_id],
                "redo": "missing" if each.page_id in refused else None,
            }
            for each in documents
        ]
        return list(SQL.complete(connection, documents=records(named), model_id=self._model.id).scalars())

    def update_indexes(self) -> None:
        """Builds the site's index after its first vectors are stored, which is quicker. It does not block loads."""
        with self._worker.run.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            while statement := SQL.index_statements(
                connection, model_id=self.model_id, smallest=SMALLEST_INDEXED
            ).scalar():
                # Two builds on one table deadlock, so sites take turns. If two do begin at once, one starts over.
                if SQL.is_being_indexed(connection).scalar():
                    time.sleep(POLL_SECONDS)
                    continue
                try:
                    with _as_the_owner():
                        connection.exec_driver_sql(statement)
                except DBAPIError as error:
                    if not isinstance(error.orig, DeadlockDetected):
                        raise

    def _use_length(self, length: int) -> None:
        before = self._model
        if before and before.dimensions == length:
            return
        with self._worker.transaction(changes_documents=True) as connection:
            forget_vectors(connection, self._worker.run.site_id)
            self._model = SQL.add_model(connection, **self._identity, dimensions=length).one()
        if before:
            raise LengthChanged(f"the model gave vectors of {before.dimensions} numbers, and then of {length}")

    def _create_table(self) -> None:
        with _as_the_owner(), self._worker.run.engine.begin() as connection:
            if not SQL.has_table(connection).scalar():
                lock_documents(connection, None)  # It also makes a second task wait for this one's table.
                check_pgvector(connection)
                SQL.create_table(connection)


@contextmanager
def _as_the_owner() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if isinstance(error.orig, InsufficientPrivilege):
            raise EmbeddingError(
                f"{first_line(error.orig)}: have an administrator run `create extension vector` in this database, "
                "and crawl as the owner of sitedex's tables"
            ) from None
        raise
