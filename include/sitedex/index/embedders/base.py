"""What the two kinds of embedder have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

Vector = list[float]
TRIAL_TEXT = "test"  # Any working model accepts it.


class Patience(NamedTuple):
    timeout: float
    retries: int = 0
    retry_delay: float = 0


class Refusal(str):
    """Why one text got no vector."""

    __slots__ = ()


class EmbeddingError(Exception):
    def __init__(self, message: str, *, is_transient: bool = False) -> None:
        super().__init__(message)
        self.is_transient = is_transient
        self.retry_after = 0.0  # The seconds that the service asked to wait.


class Embedder(Protocol):
    """Adds the model's prefixes, and gives unit vectors that cover the whole text. Raises EmbeddingError."""

    @property
    def version(self) -> str:
        """Distinguishes this model from another of the same name."""

    def embed(self, texts: Sequence[str]) -> Sequence[Vector | Refusal]:
        """The vectors of passages."""

    def embed_query(self, text: str) -> Vector: ...
