"""What the two kinds of embedder have in common."""

from collections.abc import Sequence
from typing import Protocol

Vector = list[float]


class EmbeddingError(Exception):
    def __init__(self, message: str, *, is_transient: bool = False) -> None:
        super().__init__(message)
        self.is_transient = is_transient


class Embedder(Protocol):
    @property
    def version(self) -> str:
        """What tells this model from another of the same name."""

    def embed(self, texts: Sequence[str]) -> Sequence[Vector | None]:
        """A vector of length 1 for each text, or None for one that the model refuses. Raises EmbeddingError."""
