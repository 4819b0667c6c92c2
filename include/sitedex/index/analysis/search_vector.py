"""The tsvector that users' own queries run against. sitedex's search does not read it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import compress, cycle, islice

from sitedex.index.analysis.lexicon import Reading

# PostgreSQL's limits for a tsvector.
_MAX_POSITION = 16_383
_MAX_POSITIONS_OF_A_LEXEME = 255
_MAX_VECTOR_BYTES = 1_000_000


def search_vector(fields: Iterable[tuple[str, Iterable[Reading]]]) -> str:
    """Each field comes with its weight class, from A to D. As many lexemes as fit are kept, in order of appearance."""
    positions: dict[str, list[str]] = defaultdict(list)
    start = 0
    for weight, readings in fields:
        lexemes = [lexeme for each in readings for lexeme in each.vector]
        # After the last position, counting restarts. PostgreSQL would give all further words that position.
        labels = islice(cycle(_position_labels(weight)), start % _MAX_POSITION, None)
        for lexeme, label in zip(filter(None, lexemes), compress(labels, lexemes), strict=False):
            positions[lexeme].append(label)
        start += len(lexemes) + 1
    # Lexemes need no escaping, and a lexeme's length is an upper bound on its stored size.
    vector = " ".join(
        [f"'{lexeme}':{','.join(labels[:_MAX_POSITIONS_OF_A_LEXEME])}" for lexeme, labels in positions.items()]
    ).encode()
    if len(vector) > _MAX_VECTOR_BYTES:
        vector = vector[: vector.rindex(b" ", 0, _MAX_VECTOR_BYTES)]
    return vector.decode()


@cache
def _position_labels(weight: str) -> list[str]:
    return [f"{position}{weight}" for position in range(1, _MAX_POSITION + 1)]
