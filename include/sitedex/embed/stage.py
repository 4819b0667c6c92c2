"""The embed stage: makes the vectors of the passages that lack one. The documents are searchable by word meanwhile."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from sitedex.config import EmbeddingSettings
from sitedex.digests import number_of
from sitedex.embed.vectors import LengthChanged, PassageKey, VectorStore
from sitedex.errors import UsageError
from sitedex.index.embedders.base import EmbeddingError
from sitedex.index.embedders.choice import embedder_for, fingerprint
from sitedex.index.embedders.service import Patience
from sitedex.reasons import Reason
from sitedex.store.lineage import Event, Stage
from sitedex.store.queries import Queries
from sitedex.store.workers import POLL_SECONDS, Worker, staged

SQL = Queries(__file__)
_BATCH_LIMITS = {"documents": 100, "words": 30_000}
_PASSAGES_IN_A_COMMIT = 128


@staged(Stage.EMBED)
def embed(worker: Worker) -> None:
    """Raises EmbeddingError, after noting the cause for the crawl's verdict."""
    settings = worker.run.site.embeddings
    if settings is None:  # A DAG that serves all sites has this task if any of them needs it.
        return
    _note_failure(worker, "the task ended before its work was done")
    _wait_for_earlier_workers(worker)
    try:
        _SiteEmbedder(worker, settings).embed_site()
    except (EmbeddingError, UsageError) as error:
        _note_failure(worker, str(error))
        raise EmbeddingError(str(error), is_transient=getattr(error, "is_transient", False)) from None
    _note_failure(worker, None)


def _note_failure(worker: Worker, message: str | None) -> None:
    with worker.transaction() as connection:
        SQL.note_failure(connection, run_id=worker.run.id, message=message)


def _wait_for_earlier_workers(worker: Worker) -> None:
    """Two runs of one site would pay twice for the same passages."""
    while True:
        with worker.run.engine.connect() as connection:
            if not SQL.has_earlier_worker(connection, site_id=worker.run.site_id, id=worker.id).scalar():
                return
        time.sleep(POLL_SECONDS)


class _SiteEmbedder:
    def __init__(self, worker: Worker, settings: EmbeddingSettings) -> None:
        site = worker.run.site
        patience = Patience(site.request_timeout, site.fetch_retries, site.fetch_retry_delay)
        self._worker = worker
        self._prefix = settings.passage_prefix
        self._embedder = embedder_for(settings, worker.run.context.login_for, patience)
        self._store = VectorStore(worker, settings, fingerprint(settings, self._embedder))

    def embed_site(self) -> None:
        try:
            self._embed_pending()
        except LengthChanged:  # The service has another model under the same name, so all are pending again.
            self._embed_pending()
        self._store.update_indexes()

    def _embed_pending(self) -> None:
        run, after = self._worker.run, ""
        while True:
            with run.engine.connect() as connection:
                batch = SQL.pending(
                    connection, site_id=run.site_id, model_id=self._store.model_id, after=after, **_BATCH_LIMITS
                ).all()
            if not batch:
                return
            self._embed_batch(batch)
            after = batch[-1].url

    def _embed_batch(self, documents: Sequence[Row[Any]]) -> None:
        hashes = {document.page_id: list(map(number_of, document.texts)) for document in documents}
        known = self._store.known(list(hashes))
        new = {
            (document.page_id, text_hash): self._prefix + text
            for document in documents
            for text_hash, text in zip(hashes[document.page_id], document.texts, strict=True)
            if (document.page_id, text_hash) not in known
        }
        keys, refused = list(new), set[int]()
        for start in range(0, len(keys), _PASSAGES_IN_A_COMMIT):
            refused |= self._embed_passages({key: new[key] for key in keys[start : start + _PASSAGES_IN_A_COMMIT]})
        made = Counter(page_id for page_id, _ in keys)
        with self._worker.transaction(changes_documents=True) as connection:
            events = [
                Event.warning(page_id, Reason.NOT_EMBEDDED, "the service refused one of them")
                if page_id in refused
                else Event(
                    page_id, "embedded", detail=f"new vectors for {made[page_id]} of {len(hashes[page_id])} passages"
                )
                for page_id in self._store.complete(connection, documents, hashes)
            ]
            self._worker.record(connection, events)

    def _embed_passages(self, texts: dict[PassageKey, str]) -> set[int]:
        """Returns the pages of the passages that were refused."""
        try:
            vectors = dict(zip(texts, self._embedder.embed(list(texts.values())), strict=True))
        except EmbeddingError as error:
            page_ids = sorted({page_id for page_id, _ in texts})
            with self._worker.transaction() as connection:
                self._worker.record(
                    connection, [Event.warning(id_, Reason.NOT_EMBEDDED, str(error)) for id_ in page_ids]
                )
            raise
        self._store.add({key: vector for key, vector in vectors.items() if vector})
        return {page_id for (page_id, _), vector in vectors.items() if not vector}
