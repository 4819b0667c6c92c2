"""A site's documents, as they are stored."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import Engine

from sitedex.store.queries import Queries

SQL = Queries(__file__)


class ListedDocument(Struct):
    url: str
    title: str | None
    file_type: str
    tags: list[str]
    keywords: list[str]


class StoredDocument(ListedDocument):
    description: str | None
    author: str | None
    language: str | None
    published_at: datetime | None
    indexed_at: datetime
    content: str


def count_documents(engine: Engine, site: str, tag: str | None) -> int:
    with engine.connect() as connection:
        return int(SQL.count(connection, site=site, tag=tag).scalar_one())


def list_documents(engine: Engine, site: str, tag: str | None, *, skip: int, limit: int) -> list[ListedDocument]:
    """In the order of their URLs. As in search, `tag` matches tags and keywords."""
    with engine.connect() as connection:
        return SQL.listed.structs(connection, ListedDocument, site=site, tag=tag, skip=skip, limit=limit)


def stored_document(engine: Engine, site: str, url: str) -> StoredDocument | None:
    with engine.connect() as connection:
        return next(iter(SQL.one.structs(connection, StoredDocument, site=site, url=url)), None)
