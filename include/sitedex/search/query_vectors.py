"""Works out a query's vector with the model that embedded the sites searched."""

import logging
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

from sqlalchemy import RowMapping

from sitedex.config import EmbeddingSettings
from sitedex.errors import UsageError
from sitedex.index.embedders.base import Embedder, EmbeddingError, Patience, Vector
from sitedex.index.embedders.choice import embedder_for, fingerprint
from sitedex.inputs.logins import Login

_PATIENCE = Patience(timeout=5)  # A user is waiting, and a search by words alone still works.
_REST_SECONDS = 60  # After a time-out, searches skip the model for this long.
_MAX_QUERY_LENGTH = 2000  # As in SQL.

log = logging.getLogger(__name__)
_resting_until: dict[str, float] = {}


def query_vector(query: str, models: Sequence[RowMapping], login_for: Callable[[str], Login]) -> Vector | None:
    """`models` are rows of sitedex.embedding_models. None means that the search goes by the words alone."""
    model, start = models[0], time.monotonic()
    if any(other["fingerprint"] != model["fingerprint"] for other in models):
        log.warning("Searching by words alone: these sites are embedded with different models.")
        return None
    if start < _resting_until.get(model["fingerprint"], 0):
        return None
    settings = EmbeddingSettings.model_construct(**model["settings"])
    try:
        embedder = _embedder(settings, model["fingerprint"], login_for)
        vector = embedder.embed_query(query[:_MAX_QUERY_LENGTH])
        if len(vector) != model["dimensions"]:
            raise EmbeddingError(f"{settings.model} now gives vectors of another length than the stored ones")
    except (EmbeddingError, UsageError) as error:
        log.warning("Searching by words alone: %s.", error)
        if time.monotonic() - start >= _PATIENCE.timeout:
            _resting_until[model["fingerprint"]] = time.monotonic() + _REST_SECONDS
        _embedder.cache_clear()  # The key may have been renewed by the next search.
        return None
    return vector


@lru_cache(maxsize=8)
def _embedder(settings: EmbeddingSettings, wanted: str, login_for: Callable[[str], Login]) -> Embedder:
    """Cached for the whole process, since a server may make a client for each request."""
    embedder = embedder_for(settings, login_for, _PATIENCE)
    if fingerprint(settings, embedder) != wanted:
        raise EmbeddingError(
            f"the site was embedded with another copy of {settings.model}, or by another method; "
            "the next crawl or reindex makes its vectors again"
        )
    return embedder
