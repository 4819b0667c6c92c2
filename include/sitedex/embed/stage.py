"""The embed stage: makes the vectors of the passages that lack one. The documents are searchable by word meanwhile."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Row

from sitedex.config import EmbeddingSettings
from sitedex.digests import number_of
from sitedex.embed.documents import Documents
from sitedex.embed.vectors import LengthChanged, PassageKey, VectorStore
from sitedex.errors import UsageError
from sitedex.index.embedders.base import TRIAL_TEXT, EmbeddingError, Patience, Refusal, Vector
from sitedex.index.embedders.choice import embedder_for, fingerprint
from sitedex.reasons import Reason
from sitedex.store.queries import Queries
from sitedex.store.state.lineage import Event, Stage
from sitedex.store.state.workers import POLL_SECONDS, Worker, staged

SQL = Queries(__file__)
_PASSAGES_IN_A_COMMIT = 128
_REFUSED_BEFORE_A_CHECK = 100  # Documents.


@staged(Stage.EMBED)
def embed(worker: Worker) -> None:
    """Raises EmbeddingError, after noting the cause for the crawl's verdict."""
    settings = worker.run.site.embeddings
    if settings is None:  # A shared DAG has this task if any of its sites needs it.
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
        self._embedder = embedder_for(settings, worker.run.context.login_for, patience)
        self._store = VectorStore(worker, settings, fingerprint(settings, self._embedder))
        self._documents = Documents(worker, go_to_a_service=bool(settings.url))
        self._refused_in_a_row: dict[int, Refusal] = {}  # By page id, since the last vector was received.

    def embed_site(self) -> None:
        try:
            self._embed_pending()
        except LengthChanged:  # The service has changed its model, so every document is pending again.
            self._embed_pending()
        self._store.update_indexes()

    def _embed_pending(self) -> None:
        for batch in self._documents.pending(self._store.model_id):
            self._embed_batch(batch)
            if len(self._refused_in_a_row) >= _REFUSED_BEFORE_A_CHECK:
                self._check_that_passages_are_accepted()
        if self._refused_in_a_row:
            self._check_that_passages_are_accepted()

    def _embed_batch(self, documents: Sequence[Row[Any]]) -> None:
        hashes = {document.page_id: list(map(number_of, document.texts)) for document in documents}
        known = self._store.known(list(hashes))
        new = {
            (document.page_id, text_hash): text
            for document in documents
            for text_hash, text in zip(hashes[document.page_id], document.texts, strict=True)
            if (document.page_id, text_hash) not in known
        }
        keys, refused = list(new), dict[int, Refusal]()
        for start in range(0, len(keys), _PASSAGES_IN_A_COMMIT):
            refused |= self._embed_passages({key: new[key] for key in keys[start : start + _PASSAGES_IN_A_COMMIT]})
        made = Counter(page_id for page_id, _ in keys)
        with self._worker.transaction(changes_documents=True) as connection:
            events = [Event.warning(page_id, Reason.NOT_EMBEDDED, refusal) for page_id, refusal in refused.items()]
            events += [
                Event(page_id, "embedded", detail=f"new vectors for {made[page_id]} of {len(hashes[page_id])} passages")
                for page_id in self._store.complete(connection, documents, hashes, refused)
                if page_id not in refused
            ]
            self._worker.record(connection, events)

    def _embed_passages(self, texts: dict[PassageKey, str]) -> dict[int, Refusal]:
        """Returns the pages of the passages that got no vector."""
        try:
            results = self._of_one_length(self._embedder.embed(list(texts.values())))
        except EmbeddingError as error:
            page_ids = sorted({page_id for page_id, _ in texts})
            with self._worker.transaction() as connection:
                self._worker.record(
                    connection, [Event.warning(id_, Reason.NOT_EMBEDDED, str(error)) for id_ in page_ids]
                )
            raise
        keyed = list(zip(texts, results, strict=True))
        vectors = {key: result for key, result in keyed if not isinstance(result, Refusal)}
        refused = {page_id: result for (page_id, _), result in keyed if isinstance(result, Refusal)}
        self._store.add(vectors)
        self._refused_in_a_row = {} if vectors else self._refused_in_a_row | refused
        return refused

    def _of_one_length(self, results: Sequence[Vector | Refusal]) -> Sequence[Vector | Refusal]:
        """Refuses vectors of an unexpected length, unless a new request confirms that the length has changed."""
        lengths = {len(result) for result in results if not isinstance(result, Refusal)}
        right = self._store.dimensions
        if not lengths or (right is None and len(lengths) == 1):
            return results
        if right not in lengths:
            right = len(self._embedder.embed_query(TRIAL_TEXT))
        return [
            result
            if isinstance(result, Refusal) or len(result) == right
            else Refusal(f"its vector has {len(result)} numbers, and the model's others have {right}")
            for result in results
        ]

    def _check_that_passages_are_accepted(self) -> None:
        """Resends a passage that was accepted before. If that is refused too, the service is at fault."""
        refusal = next(iter(self._refused_in_a_row.values()))
        accepted = islice(self._accepted_texts(), 1)
        if all(isinstance(result, Refusal) for result in self._embedder.embed(list(accepted))):
            raise EmbeddingError(f"every passage was refused: {refusal}")
        self._refused_in_a_row = {}

    def _accepted_texts(self) -> Iterator[str]:
        for batch in self._documents.embedded(self._store.model_id):
            known = self._store.known([document.page_id for document in batch])
            yield from (text for each in batch for text in each.texts if (each.page_id, number_of(text)) in known)
