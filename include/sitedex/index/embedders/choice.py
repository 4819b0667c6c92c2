"""The embedder that a site's settings ask for."""

from collections.abc import Callable

from sitedex.config import EmbeddingSettings
from sitedex.digests import digest
from sitedex.index.embedders.base import Embedder, EmbeddingError, Patience
from sitedex.inputs.logins import Login


def embedder_for(settings: EmbeddingSettings, login_for: Callable[[str], Login], patience: Patience) -> Embedder:
    if settings.url:
        from sitedex.index.embedders.service import EmbeddingService

        return EmbeddingService(settings, login_for(settings.conn_id) if settings.conn_id else None, patience)
    try:
        from sitedex.index.embedders.local import LocalModel
    except ImportError as error:
        raise EmbeddingError(f"a local model needs {error.name}: run `pip install 'sitedex[embeddings]'`") from None
    return LocalModel(settings)


def fingerprint(settings: EmbeddingSettings, embedder: Embedder) -> str:
    """Equal for two sites, or two machines, whose vectors may be compared."""
    return digest([embedder.version, settings.url and settings.model, settings.dimensions, settings.passage_prefix])
