"""Takes back the words that a page's links gave to other documents, when that page leaves the index.

It edits the stored documents, since a takedown must work at once and without the site's settings. Such a document
may lose a few other terms, such as aliases, for now. Its next crawl or reindex cleans it again, which restores them.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row

from sitedex import urls
from sitedex.document import Document
from sitedex.store.queries import Queries, records
from sitedex.store.state.content import pack, unpack
from sitedex.store.transitions import redoing

SQL = Queries(__file__)


def take_back_link_words(connection: Connection, source_ids: Sequence[int]) -> None:
    """Call it while the links of these pages are still stored, and with their sites' documents locked."""
    if not source_ids:
        return
    pages = redoing.drop_link_texts(connection, source_ids=records(list(source_ids))).all()
    titles = {page.id: _retitle(connection, page) for page in pages if page.lost_name}
    redoing.read_again(connection, page_ids=[page_id for page_id, title in titles.items() if title])
    changes = [
        {"page_id": page.id, "title": titles.get(page.id)} for page in pages if page.lost_texts or titles.get(page.id)
    ]
    SQL.strip_documents(connection, changes=records(changes))


def _retitle(connection: Connection, page: Row[Any]) -> str | None:
    """Gives a document the name in its URL as its title, if that title came from the lost text."""
    extracted = SQL.extracted(connection, page_id=page.id).scalar()
    document = unpack(extracted, Document) if extracted else None
    if document is None or document.title != page.lost_name or not _is_titled_by_link(document):
        return None
    document.title, document.is_titled_by_link = urls.name_of(page.url), False
    SQL.store_extracted(connection, page_id=page.id, extracted=pack(document))
    return document.title


def _is_titled_by_link(document: Document) -> bool:
    """Older stored data lacks the flag. Its files then count as titled by a link, and its web pages do not."""
    return document.file_type != "html" if document.is_titled_by_link is None else document.is_titled_by_link
