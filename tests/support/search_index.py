"""Fills the index through the real cleaner and loader, without a crawl."""

from sitedex.clean.cleaner import Cleaner, CrawledDocument
from sitedex.config import CleanSettings
from sitedex.document import Document, Section
from sitedex.index.analysis.stems import DatabaseStems
from sitedex.index.word_lists import store_word_lists
from sitedex.index.writer import upsert_documents
from sitedex.search.client import Client

ORIGIN = "https://example.org/"
PAGES = """
    insert into sitedex.page (site_id, url, host, role, found_via, depth, crawl_id, status)
    select %s, unnest(%s::text[]), 'example.org', 'page', 'link', 0, 0, 'indexed'
    on conflict (url, site_id) do update set depth = 0
    returning url, id
"""
SITE = "insert into sitedex.site (name) values (%s) on conflict (name) do update set name = excluded.name returning id"


def document(content="", **fields):
    return Document(
        **{"content_type": "text/html", "file_type": "html", "language": "en", "sections": [Section(content)]} | fields
    )


def sectioned(texts, **fields):
    """`texts` maps each heading to the text of its section."""
    return document(sections=[Section(text, heading.lower(), [heading]) for heading, text in texts.items()], **fields)


class Index:
    def __init__(self, engine):
        self.engine = engine
        self.client = Client(engine)

    def add(self, documents, *, site="docs", tags=(), **settings):
        with self.engine.begin() as connection:
            self.add_within(connection, documents, site=site, tags=tags, **settings)

    def add_within(self, connection, documents, *, site="docs", tags=(), synonyms=(), **settings):
        """`documents` maps each path to a Document, or to just its text."""
        cleaner = Cleaner(DatabaseStems(self.engine), CleanSettings(**settings), synonyms)
        site_id = connection.exec_driver_sql(SITE, (site,)).scalar()
        crawled = [
            CrawledDocument(document(given) if isinstance(given, str) else given, ORIGIN + path, tags)
            for path, given in documents.items()
        ]
        page_ids = dict(connection.exec_driver_sql(PAGES, (site_id, [each.url for each in crawled])).all())
        cleaned = {page_ids[each.document.url]: each for each in cleaner.clean(crawled)}
        store_word_lists(connection, site_id, cleaned.values())
        upsert_documents(connection, site_id, cleaned)

    def ranked(self, query, **arguments):
        return [hit.url.removeprefix(ORIGIN) for hit in self.client.find(query, correct=False, **arguments)]

    def links(self, query="", **arguments):
        return [hit.link.removeprefix(ORIGIN) for hit in self.client.find(query, **arguments)]

    def finds(self, query, **arguments):
        return set(self.ranked(query, **{"match": "all", "max_results": 1000} | arguments))

    def sql(self, statement, *parameters):
        with self.engine.begin() as connection:
            result = connection.exec_driver_sql(statement, parameters)
            return [tuple(row) for row in result] if result.returns_rows else None
