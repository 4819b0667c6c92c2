"""A text that is too long for a model is embedded in pieces, and gets the mean of their vectors."""

import math
import re
from collections.abc import Callable, Sequence
from operator import mul

from sitedex.index.embedders.base import EmbeddingError, Vector

_BREAKS = (re.compile(r"\n|[.!?]\s|[\u3002\uff01\uff1f]"), re.compile(r"\s"))  # Of sentences, and of words.


def halves(text: str) -> list[str]:
    """Cuts at the best kind of break that lies near the middle."""
    middle, reach = len(text) // 2, len(text) // 4
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, middle - reach, middle + reach)]:
            middle = min(ends, key=lambda end: abs(end - len(text) // 2))
            break
    return [text[:middle], text[middle:]]


def pieces_that_fit(text: str, fits: Callable[[str], bool]) -> list[str]:
    if fits(text):
        return [text]
    if len(text) <= 1:
        raise EmbeddingError("the prefix leaves the model no room for any text")
    return [piece for half in halves(text) for piece in pieces_that_fit(half, fits)]


def mean_vector(pieces: Sequence[str], vectors: Sequence[Vector]) -> Vector:
    """The mean of the pieces' vectors, weighted by their lengths."""
    if len(vectors) == 1:
        return vectors[0]
    weights = list(map(len, pieces))
    return unit([sum(map(mul, numbers, weights)) for numbers in zip(*vectors, strict=True)])


def unit(vector: Vector) -> Vector:
    norm = math.hypot(*vector)
    if not 0 < norm < math.inf:
        raise EmbeddingError("the model gave an empty vector", is_transient=True)
    return [number / norm for number in vector]
