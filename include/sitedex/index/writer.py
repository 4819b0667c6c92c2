"""Writes cleaned documents into the full-text tables. Triggers keep the statistics."""

from collections import defaultdict
from collections.abc import Mapping

import msgspec
from sqlalchemy import Connection

from sitedex.index.entry import CleanDocument, SearchTerms
from sitedex.index.impacts import impacts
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
    for stemmer, batch in by_stemmer.items():
        _copy(connection, site_id, stemmer, batch)


def settle_statistics(connection: Connection) -> None:
    """Makes searches quick again after a load. They are right without it."""
    SQL.flush_pending_lists(connection)


def _copy(connection: Connection, site_id: int, stemmer: str, documents: Mapping[int, CleanDocument]) -> None:
    words: dict[str, str] = {}
    noise_words: set[str] = set()
    for document in documents.values():
        words |= document.terms.words
        noise_words.update(document.terms.noise_words)
    term_ids = SQL.add_words(
        connection, site_id=site_id, stemmer=stemmer, words=records(words), noise_words=list(noise_words)
    ).scalar_one()
    length = sum(document.terms.length for document in documents.values())
    average_length = SQL.average_length(
        connection, site_id=site_id, stemmer=stemmer, length=length, documents=len(documents)
    ).scalar_one()
    # Rows are made one by one, so PostgreSQL indexes each while the next is being made.
    rows = (
        (page_id, site_id, *_public_columns(document), *_index_columns(document.terms, term_ids, average_length))
        for page_id, document in documents.items()
    )
    SQL.copy_documents.copy(connection, rows)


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


def _index_columns(terms: SearchTerms, term_ids: dict[str, int], average_length: float) -> tuple[object, ...]:
    frequencies = impacts(terms.frequencies, term_ids, average_length)
    keys = sorted(frequencies)
    in_order = [frequencies[key] for key in keys]
    return terms.stemmer, terms.search_vector, terms.wording, terms.length, _array(keys), _array(in_order)


def _array(numbers: list[int] | list[float]) -> str:
    """An array's literal, made many times faster than psycopg would."""
    return "{" + msgspec.json.encode(numbers).decode()[1:-1] + "}"
