"""A document as the clean stage hands it to the index.

A lexeme sequence is a text's lexemes in order, each between two spaces of its own. A word that may not be found leaves
a gap. Aliases follow, each on a line of its own.
"""

from array import array
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, json

from sitedex.digests import number_of
from sitedex.document import Document
from sitedex.index.term_ids import term_ids

ASSUMED_LANGUAGE = "en"  # For texts too short to tell.
NOISE_GAP = " ? "  # A noise word in a phrase matches this gap.
GAP = " , "  # No word matches this gap.
_COLUMNS = (
    "url content_type file_type title description keywords tags author published_at language latitude longitude "
    "metadata fields content markdown passages clean_text"
)


class IndexedSection(Struct, array_like=True):
    anchor: str | None
    headings: list[str]
    # Lexeme sequences.
    heading: str
    context: str  # The headings above its own.


class IndexedPassage(Struct, array_like=True):
    section: int  # From 1.
    start: int  # Where its text stands in the document's content, in bytes. A section's heading is left out.
    length: int
    is_only_heading: bool
    body: str  # A lexeme sequence.


class PageLexemes(NamedTuple):
    """The lexeme sequences that describe a whole document."""

    title: str
    summary: str  # Keywords, tags, description, author, other metadata, and headings that begin no section.
    links: str  # The texts of the links to it.
    margins: str  # Its URL's path, and its text outside the main content.


class Synonym(NamedTuple):
    spelling: str
    lexemes: str  # Separated by single spaces.
    group: str  # The lexeme that stands for all spellings of the group.


class SearchTerms(Struct, kw_only=True, dict=True):
    stemmer: str
    page: PageLexemes
    names: list[str]  # The lexeme sequences of its title, with and without the site's name.
    sections: list[IndexedSection]
    passages: list[IndexedPassage]
    word_count: int
    search_vector: str  # A tsvector's text.
    words: dict[str, str]  # The lexeme of each word that is searchable or noise, by its spelling in lower case.
    noise_words: list[str]
    synonyms: list[Synonym]

    @cached_property
    def passage_ids(self) -> list["array[int]"]:
        """`ids_of` each passage. Both the postings and the wording are made from them."""
        return [self.ids_of(passage.body) for passage in self.passages]

    def ids_of(self, sequence: str) -> "array[int]":
        """The ids of a lexeme sequence's terms and gaps, without its aliases."""
        return array("q", list(map(term_ids(self.stemmer), lexemes_of(sequence))))


def lexemes_of(sequence: str) -> list[str]:
    """Without the aliases."""
    return sequence.partition("\n")[0].split()


class CleanDocument(Struct, dict=True):
    """A document that is ready to load. Swear words are masked in all its texts, except URLs and anchors."""

    document: Document
    tags: list[str]
    markdown: str | None  # With `passages`, as index/markdown.py gives them.
    passages: list[tuple[int | str, ...]]
    clean_text: str
    terms: SearchTerms
    boost: float = 1  # The factor for its scores.
    load_digest: int | None = None  # See clean/same_documents.py.

    @cached_property
    def columns(self) -> dict[str, object]:
        """The values of `sitedex.document` that apps can read."""
        return {name: getattr(self if hasattr(self, name) else self.document, name) for name in _COLUMNS.split()}

    @property
    def digest(self) -> int:
        """Tells the change feed and the embed stage that the document has changed."""
        shown = self.columns | dict.fromkeys(["terms", "hreflang_url", "boost"])  # Older stored digests had these keys.
        places = [(section.anchor, section.headings) for section in self.terms.sections]
        return number_of(json.encode([shown, places]))
