"""A document as the clean stage hands it to the index.

A lexeme sequence is a text's lexemes in order, each between two spaces of its own, so that a plain substring search
finds a word or a phrase. A word that may not be found leaves a gap. Aliases follow, each on a line of its own.
"""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct, json, structs

from sitedex.digests import number_of

NOISE_GAP = "  "  # A phrase's noise word matches it.
GAP = " , "  # Nothing matches it.


class IndexedSection(Struct, array_like=True):
    anchor: str | None
    headings: list[str]
    start: int  # Where its text stands in the document's content, in characters.
    length: int
    word_count: int
    # Lexeme sequences.
    body: str
    heading: str
    context: str  # The title and the headings above its own.


class PageLexemes(NamedTuple):
    """The lexeme sequences that speak of a whole document."""

    title: str
    summary: str  # Keywords, tags, description, author, other metadata, and headings that begin no section.
    links: str  # What other pages call it.
    margins: str  # Its URL's path, and its text outside the main content.


class Synonym(NamedTuple):
    spelling: str
    lexemes: str  # Separated by single spaces.
    group: str  # The lexeme that stands for all spellings of the group.


class SearchTerms(Struct, kw_only=True):
    stemmer: str
    page: PageLexemes
    sections: list[IndexedSection]
    search_vector: str  # A tsvector's text.
    words: dict[str, str]  # The lexeme of each word that is searchable or noise, by its spelling in lower case.
    noise_words: list[str]
    synonyms: list[Synonym]

    @property
    def word_count(self) -> int:
        return sum(section.word_count for section in self.sections)


class CleanDocument(Struct, kw_only=True):
    """Fit to be public: every text in it but the URL and the anchors has its swear words masked."""

    url: str
    content_type: str
    file_type: str
    title: str | None
    description: str | None
    keywords: list[str]
    tags: list[str]
    author: str | None
    published_at: datetime | None
    language: str | None
    latitude: float | None
    longitude: float | None
    metadata: dict[str, str]
    fields: dict[str, str | list[str]]
    content: str
    markdown: str | None  # With `passages`, as index/markdown.py gives them.
    passages: list[tuple[int | str, ...]]
    clean_text: str
    terms: SearchTerms
    hreflang_url: str | None = None  # The URL that the page names for the language of its text.
    boost: float = 1  # The factor for its scores.

    @property
    def digest(self) -> int:
        """Of what apps can read. It tells the change feed and the embed stage that the document has changed."""
        shown = structs.asdict(self) | {"terms": None, "hreflang_url": None, "boost": None}
        places = [(section.anchor, section.headings) for section in self.terms.sections]
        return number_of(json.encode([shown, places]))
