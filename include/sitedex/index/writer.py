"""Writes cleaned documents into the full-text tables. Triggers keep the statistics."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec
from sqlalchemy import Connection

from sitedex.index.entry import CleanDocument, SearchTerms
from sitedex.index.term_ids import term_ids
from sitedex.store.locks import lock_statistics
from sitedex.store.queries import Queries, records

SQL = Queries(__file__)
_LONG_COLUMNS = ("content", "clean_text", "markdown", "search_vector")


def upsert_documents(connection: Connection, site_id: int, documents: Mapping[int, CleanDocument]) -> None:
    """Adds or replaces the documents of these page ids. Several transactions can do most of this at once.

    Its last step locks the site's statistics; see store/locks.py.
    """
    by_stemmer: dict[str, dict[int, CleanDocument]] = defaultdict(dict)
    for page_id, document in documents.items():
        by_stemmer[document.terms.stemmer][page_id] = document
    words = {}
    for stemmer, batch in by_stemmer.items():
        rows = [_row(*each) for each in batch.items()]
        long_columns = {name: [row.pop(name) for row in rows] for name in _LONG_COLUMNS}
        short_columns = list(map(_json, rows))
        SQL.upsert_documents(connection, site_id=site_id, documents=short_columns, **long_columns)
        entries = list(map(_entry, batch.values()))
        SQL.upsert_entries(
            connection,
            site_id=site_id,
            documents=short_columns,
            **{name: [entry[name] for entry in entries] for name in entries[0]},
        )
        _replace_sections(connection, batch)
        words[stemmer] = _words(stemmer, [document.terms for document in batch.values()])
    lock_statistics(connection, site_id)
    SQL.apply_statistics(connection)
    for stemmer, columns in words.items():
        SQL.add_words(connection, site_id=site_id, stemmer=stemmer, **columns)


def forget_vectors(connection: Connection, site_id: int) -> None:
    SQL.delete_embedding_model(connection, site_id=site_id)


def settle_statistics(connection: Connection) -> None:
    """Makes searches quick again after a load. Their results do not depend on it."""
    SQL.flush_pending_lists(connection)


def _entry(document: CleanDocument) -> dict[str, object]:
    # A crawl that loads nothing does not wait for numpy.
    from sitedex.index.postings import postings
    from sitedex.index.wording import wording

    page = document.terms.page
    columns = postings(document.terms)._asdict() | wording(document.terms)._asdict()
    return {
        **{
            name: value if isinstance(value, bytes | int) else _array_of(value.tolist())
            for name, value in columns.items()
        },
        "boost": float(document.boost),
        "title_lexemes": page.title,
        "link_lexemes": page.links,
    }


def _row(page_id: int, document: CleanDocument) -> dict[str, object]:
    terms = document.terms
    return {
        **document.columns,
        "page_id": page_id,
        "digest": document.digest,
        "load_digest": document.load_digest,
        "stemmer": terms.stemmer,
        "word_count": terms.word_count,
        "search_vector": terms.search_vector,
    }


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _array_of(numbers: Sequence[int]) -> str:
    """PostgreSQL's array syntax. The driver would take ten times as long."""
    return "{" + _json(numbers)[1:-1] + "}"


def _replace_sections(connection: Connection, documents: Mapping[int, CleanDocument]) -> None:
    SQL.delete_sections(connection, page_ids=list(documents))
    sections = (
        (page_id, position, section.anchor, section.headings)
        for page_id, document in documents.items()
        for position, section in enumerate(document.terms.sections, 1)
    )
    passages = (
        (page_id, number, passage.section, passage.start, passage.length, passage.is_only_heading)
        for page_id, document in documents.items()
        for number, passage in enumerate(document.terms.passages, 1)
    )
    SQL.copy_sections.copy(connection, sections)
    SQL.copy_passages.copy(connection, passages)


def _words(stemmer: str, batch: Collection[SearchTerms]) -> dict[str, object]:
    """The parameters of `add_words`."""
    lexemes: dict[str, str] = {}
    for terms in batch:
        lexemes |= terms.words
    synonyms = list({synonym for terms in batch for synonym in terms.synonyms})
    all_lexemes = [*(synonym.group for synonym in synonyms), *lexemes.values()]
    noise = {word for terms in batch for word in terms.noise_words}
    return {
        "words": records([*(synonym.spelling for synonym in synonyms), *lexemes]),
        "lexemes": records(all_lexemes),
        "term_ids": _array_of(list(map(term_ids(stemmer), all_lexemes))),
        "are_noise": _array_of([False] * len(synonyms) + [word in noise for word in lexemes]),
        "synonyms": [synonym.lexemes for synonym in synonyms],
    }
