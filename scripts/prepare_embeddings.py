"""Downloads what the tests of embeddings need, so that they themselves need no network: pgvector and a small model."""

import sys
import tempfile
from pathlib import Path

from sitedex.config import EmbeddingSettings
from sitedex.errors import UsageError
from sitedex.index.embedders.base import EmbeddingError
from sitedex.index.embedders.local import LocalModel
from sitedex.local.postgres.cluster import PrivateCluster

MODEL = "Xenova/all-MiniLM-L6-v2"


def prepare() -> None:
    LocalModel(EmbeddingSettings(model=MODEL))
    with tempfile.TemporaryDirectory() as home:
        cluster = PrivateCluster(Path(home))
        try:
            cluster.start()
            cluster.provide_pgvector()
        finally:
            cluster.stop()


if __name__ == "__main__":
    try:
        prepare()
    except (EmbeddingError, UsageError) as error:
        print(f"The tests of embeddings will fail: {error}", file=sys.stderr)
