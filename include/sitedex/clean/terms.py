"""Turns a document's words into what the index stores."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import chain, compress, cycle, islice
from operator import attrgetter

from sitedex.clean.lexicon import Reading
from sitedex.index.entry import SearchTerms
from sitedex.index.fields import Field

# PostgreSQL's limits for a tsvector.
_MAX_POSITION = 16_383
_MAX_POSITIONS_OF_A_LEXEME = 255
_MAX_VECTOR_BYTES = 1_000_000


def search_terms(fields: Mapping[Field, list[Reading]], stemmer: str) -> SearchTerms:
    frequencies: dict[str, float] = {}
    positions: dict[str, list[str]] = defaultdict(list)
    start = 0
    for field, readings in fields.items():
        lexemes = list(chain.from_iterable(map(attrgetter("lexemes"), readings)))
        for lexeme, count in Counter(filter(None, lexemes)).items():
            frequencies[lexeme] = frequencies.get(lexeme, 0) + count * field.weight
        # Positions start again after the last one, where PostgreSQL would pile the rest of the text onto it.
        labels = islice(cycle(_position_labels(field.label)), start % _MAX_POSITION, None)
        for lexeme, label in compress(zip(lexemes, labels, strict=False), lexemes):
            positions[lexeme].append(label)
        start += len(lexemes) + 1
    distinct = dict.fromkeys(chain(*fields.values()))
    return SearchTerms(
        stemmer=stemmer,
        frequencies=frequencies,
        wording="\n".join(" " + "".join([each.wording for each in readings]) for readings in fields.values()),
        search_vector=_vector(positions),
        words=dict(chain.from_iterable(map(attrgetter("words"), distinct))),
        noise_words=sorted(set(chain.from_iterable(map(attrgetter("noise_words"), distinct)))),
    )


@cache
def _position_labels(label: str) -> list[str]:
    return [f"{position}{label}" for position in range(1, _MAX_POSITION + 1)]


def _vector(positions: Mapping[str, list[str]]) -> str:
    """As many lexemes as fit, in order of appearance. None holds a quote, and none is stored larger than its text."""
    vector = " ".join(
        [f"'{lexeme}':{','.join(labels[:_MAX_POSITIONS_OF_A_LEXEME])}" for lexeme, labels in positions.items()]
    ).encode()
    if len(vector) > _MAX_VECTOR_BYTES:
        vector = vector[: vector.rindex(b" ", 0, _MAX_VECTOR_BYTES)]
    return vector.decode()
