"""Custom fields, in every format. Those that come from a page's markup are read in formats/html/fields.py."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from urllib.parse import unquote

from sitedex.config import FieldSource

Fields = dict[str, str | list[str]]

_MAX_MATCHES = 1000  # Elements can nest, so reading every match could take quadratic time.


def collect(sources: Mapping[str, FieldSource], values_of: Callable[[FieldSource], Iterable[str | None]]) -> Fields:
    """The first value of each field, or with `many` all of them. A field without a value is left out."""
    fields: Fields = {}
    for name, source in sources.items():
        values = (value for value in islice(values_of(source), _MAX_MATCHES) if value and not value.isspace())
        if found := list(values) if source.many else next(values, None):
            fields[name] = found
    return fields


def url_fields(url: str, sources: Mapping[str, FieldSource]) -> Fields:
    def values_of(source: FieldSource) -> Iterator[str]:
        if source.url:
            yield from map(unquote, re.findall(source.url, url))

    return collect(sources, values_of)
