"""Makes a document fit to be shown and searched."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from urllib.parse import unquote, urlsplit

from sqlalchemy import Engine

from sitedex.clean import swear_words
from sitedex.clean.lexicon import BREAK, Lexicons, Reading
from sitedex.clean.masking import MASK, Masker
from sitedex.clean.terms import search_terms
from sitedex.config import CleanSettings
from sitedex.document import Document
from sitedex.index import fields
from sitedex.index.entry import CleanDocument

MAX_INDEXED_CHARACTERS = 5_000_000  # Of each field.
ASSUMED_LANGUAGE = "en"  # For texts too short to tell.

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
# Joiners and marks of direction shape other scripts, and emoji; after a European letter they do nothing.
_INVISIBLE = re.compile(
    r"[\xad\u200b-\u200f\u2060\ufeff](?:(?<![\u200c-\u200f])|(?<=[A-Za-z\xc0-\u052f].)[\u200c-\u200f]*)"
)
_PAGE_SUFFIX = re.compile(r"(/index)?\.(s?html?|php|aspx?|jsp)$", re.IGNORECASE)


class Cleaner:
    """Keep one for many documents: it remembers the words that it has met."""

    def __init__(self, engine: Engine, settings: CleanSettings) -> None:
        self._lexicons = Lexicons(engine, settings)
        self._masker = cache(lambda language: Masker(swear_words.entries(settings, language)))

    def prepare_for(self, documents: Mapping[str, Document]) -> None:
        """Learns the new words of these URLs' documents in one round trip, where `clean` would make one for each."""
        by_language: dict[str, list[str]] = defaultdict(list)
        for url, document in documents.items():
            by_language[_language(document)] += chain(*_texts(document, url, tags=()).values())
        for language, texts in by_language.items():
            self._lexicons.of(language).prepare_for(map(_tidied, texts))

    def clean(self, document: Document, *, url: str, tags: Sequence[str]) -> CleanDocument:
        language, texts = _language(document), _texts(document, url, tags)
        public = self._publisher(chain(*texts.values(), document.metadata), language)
        joined = {field: BREAK.join(map(public, parts)) for field, parts in texts.items()}
        lexicon = self._lexicons.of(language)
        readings = lexicon.read({field: text[:MAX_INDEXED_CHARACTERS] for field, text in joined.items()})
        is_cut = any(len(text) > MAX_INDEXED_CHARACTERS for text in joined.values())
        return CleanDocument(
            url=url,
            content_type=document.content_type,
            file_type=document.file_type,
            title=document.title and public(document.title),
            description=document.description and public(document.description),
            keywords=[keyword for keyword in map(public, document.keywords) if keyword != MASK],
            tags=[tag for tag in map(public, tags) if tag != MASK],
            author=document.author and public(document.author),
            published_at=document.published_at,
            language=document.language,
            latitude=document.latitude,
            longitude=document.longitude,
            metadata={public(name): public(value) for name, value in document.metadata.items()},
            content=public(document.content),
            clean_text=_clean_text(found for field, found in readings.items() if field != fields.SURROUNDINGS),
            terms=search_terms(readings, lexicon.stemmer),
            truncation=f"only the first {MAX_INDEXED_CHARACTERS:,} characters are searchable" if is_cut else None,
            hreflang_url=document.alternates.get(document.language or ""),
        )

    def _publisher(self, texts: Iterable[str], language: str) -> Callable[[str], str]:
        """A function that gives each of these texts as the public may see it."""
        tidied = {text: _tidied(text) for text in texts}
        mask = self._masker(language).for_text("\n".join(tidied.values()))
        return {text: mask(tidy) for text, tidy in tidied.items()}.__getitem__


def _language(document: Document) -> str:
    return document.language or ASSUMED_LANGUAGE


def _texts(document: Document, url: str, tags: Sequence[str]) -> dict[fields.Field, list[str]]:
    return {
        fields.TITLE: [document.title or ""],
        fields.HEADINGS: [*document.keywords, *tags, *document.headings],
        fields.DESCRIPTION: [document.description or ""],
        fields.BODY: [document.author or "", *document.metadata.values(), document.content],
        fields.SURROUNDINGS: [_path_words(url), *document.margins],
    }


def _tidied(text: str) -> str:
    """Without the characters that would hide a word from the mask or from a snippet's highlighting."""
    text = _CONTROL.sub(" ", text)
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _clean_text(readings: Iterable[list[Reading]]) -> str:
    lines = ("".join([each.clean_text for each in field]).rstrip() for field in readings)
    return "\n".join(filter(None, lines))


def _path_words(url: str) -> str:
    return _PAGE_SUFFIX.sub("", unquote(urlsplit(url).path))
