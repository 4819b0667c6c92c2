"""Writes cleaned documents into the full-text tables. Triggers keep the statistics."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import cast

import msgspec
import psycopg
from sqlalchemy import Connection

from sitedex.clean.cleaned import CleanDocument
from sitedex.load.impacts import impacts
from sitedex.store.queries import Queries, records

SQL = Queries(__file__)


def upsert_documents(connection: Connection, site_id: int, documents: Mapping[int, CleanDocument]) -> None:
    """Adds or replaces the documents of these page ids. The caller holds the lock on the site's row."""
    if not documents:
        return
    SQL.delete(connection, page_ids=list(documents))
    by_stemmer: dict[str, dict[int, CleanDocument]] = defaultdict(dict)
    for page_id, document in documents.items():
        by_stemmer[document.terms.stemmer][page_id] = document
    rows = [row for stemmer, batch in by_stemmer.items() for row in _rows(connection, site_id, stemmer, batch)]
    driver = cast(psycopg.Connection, connection.connection.driver_connection)
    with driver.cursor() as cursor, cursor.copy(SQL.copy.sql.encode()) as copy:
        for row in rows:
            copy.write_row(row)


def settle_statistics(connection: Connection) -> None:
    """Makes searches quick again after a load. They are right without it."""
    SQL.flush_pending_lists(connection)


def _rows(
    connection: Connection, site_id: int, stemmer: str, documents: Mapping[int, CleanDocument]
) -> Iterator[tuple[object, ...]]:
    """The rows to copy, once their words are in the vocabulary."""
    words: dict[str, str] = {}
    noise_words: set[str] = set()
    for document in documents.values():
        words |= document.terms.words
        noise_words.update(document.terms.noise_words)
    term_ids = SQL.add_words(
        connection, site_id=site_id, stemmer=stemmer, words=records(words), noise_words=list(noise_words)
    ).scalar_one()
    lengths = {page_id: sum(document.terms.frequencies.values()) for page_id, document in documents.items()}
    average_length = SQL.average_length(
        connection, site_id=site_id, stemmer=stemmer, length=sum(lengths.values()), documents=len(documents)
    ).scalar_one()
    for page_id, document in documents.items():
        frequencies = impacts(document.terms.frequencies, term_ids, average_length)
        keys = sorted(frequencies)
        yield (
            page_id,
            site_id,
            *_public_columns(document),
            stemmer,
            document.terms.search_vector,
            document.terms.wording,
            lengths[page_id],
            _array(keys),
            _array([frequencies[key] for key in keys]),
        )


def _public_columns(document: CleanDocument) -> tuple[object, ...]:
    return (
        document.url,
        document.content_type,
        document.file_type,
        document.title,
        document.description,
        document.keywords,
        document.tags,
        document.author,
        document.published_at,
        document.language,
        document.latitude,
        document.longitude,
        records(document.metadata),
        document.content,
        document.clean_text,
    )


def _array(numbers: list[int] | list[float]) -> str:
    """An array's literal, made many times faster than psycopg would."""
    return "{" + msgspec.json.encode(numbers).decode()[1:-1] + "}"
