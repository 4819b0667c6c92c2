"""What clean hands to load."""

from datetime import datetime

from msgspec import Struct


class SearchTerms(Struct, kw_only=True):
    """A document as the index sees it."""

    stemmer: str
    frequencies: dict[str, float]  # Of each lexeme, weighted by field.
    wording: str  # The lexemes in order, for phrases.
    search_vector: str  # A tsvector's text.
    words: dict[str, str]  # The lexeme of each word that is searchable or noise.
    noise_words: list[str]

    @property
    def length(self) -> float:
        return sum(self.frequencies.values())


class CleanDocument(Struct, kw_only=True):
    """Fit to be public: every text in it but the URL has its swear words masked."""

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
    content: str
    clean_text: str
    terms: SearchTerms
    truncation: str | None  # What cleaning left out at a limit, as a phrase for the lineage.
    hreflang_url: str | None = None  # The URL that the page names for the language of its text.
