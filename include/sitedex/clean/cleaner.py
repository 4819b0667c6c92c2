"""Makes a document fit to be shown and searched."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace

from sitedex.clean import swear_words
from sitedex.clean.markdown import masked_markdown
from sitedex.clean.masking import Masker
from sitedex.clean.rules import strictest_judge
from sitedex.config import CleanSettings
from sitedex.document import Document, Section
from sitedex.index.analysis.lexicon import Lexicon, Lexicons, Stems
from sitedex.index.analysis.synonyms import Synonyms
from sitedex.index.analysis.terms import CutDocument, cut_into_pieces, search_terms
from sitedex.index.analysis.verdicts import MASK
from sitedex.index.entry import ASSUMED_LANGUAGE, CleanDocument
from sitedex.index.markdown import stored_markdown
from sitedex.index.passages import Passage, cut
from sitedex.index.plain_passages import plain_texts

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
# Joiners and direction marks matter in other scripts and in emoji, but not after a European letter.
_INVISIBLE = re.compile(
    r"[\xad\u200b-\u200f\u2060\ufeff](?:(?<![\u200c-\u200f])|(?<=[A-Za-z\xc0-\u052f].)[\u200c-\u200f]*)"
)
_PAGE_SUFFIX = re.compile(r"(/index)?\.(s?html?|php|aspx?|jsp)$", re.IGNORECASE)


class CrawledDocument(NamedTuple):
    """A document with what the crawl knows of it."""

    document: Document
    url: str
    tags: Sequence[str] = ()
    link_texts: Sequence[str] = ()


class _Draft(NamedTuple):
    """A document that only waits for its words' lexemes."""

    url: str
    tags: list[str]
    passages: list[list[Passage]]  # Of each section.
    words: CutDocument


class Cleaner:
    """Keep one for many documents: it remembers the words that it has met."""

    def __init__(self, stems: Stems, settings: CleanSettings, synonyms: Sequence[Sequence[str]] = ()) -> None:
        self._lexicons = lexicons = Lexicons(
            lambda language: Lexicon(stems, language, strictest_judge(settings, language), is_strict=settings.strict)
        )
        self._masker = cache(lambda language: Masker(swear_words.entries(settings, language)))
        # No `self` here: a reference cycle would keep the cached words in memory after the stage.
        self._synonyms = cache(lambda language: Synonyms(synonyms, lexicons.of(language)))

    def clean(self, documents: Iterable[CrawledDocument]) -> list[CleanDocument]:
        """It looks up the new words of all the documents in one query for each language."""
        drafts = list(map(self._draft, documents))
        languages = [_language(draft.words.document) for draft in drafts]
        cleaned: dict[int, CleanDocument] = {}
        for language in dict.fromkeys(languages):
            own = {number: draft for number, draft in enumerate(drafts) if languages[number] == language}
            synonyms, lexicon = self._synonyms(language), self._lexicons.of(language)
            lexicon.learn(text for draft in own.values() for text in (*draft.words.titles, *draft.words.bodies))
            cleaned |= {number: _finished(draft, lexicon, synonyms) for number, draft in own.items()}
        return [cleaned[number] for number in range(len(drafts))]

    def _draft(self, crawled: CrawledDocument) -> _Draft:
        masker = self._masker(_language(crawled.document))
        public = _publisher(_texts(crawled), masker)
        document = _published(crawled, public, masker)
        tags = [tag for tag in map(public, crawled.tags) if tag != MASK]
        passages = [cut(section.markdown or section.text) for section in document.sections]
        texts = list(map(plain_texts, document.sections, passages))
        words = cut_into_pieces(document, texts, tags, list(map(public, crawled.link_texts)))
        return _Draft(crawled.url, tags, passages, words)


def _finished(draft: _Draft, lexicon: Lexicon, synonyms: Synonyms) -> CleanDocument:
    document = draft.words.document
    terms, clean_text = search_terms(draft.words, lexicon, synonyms)
    markdown, passages = stored_markdown(document.sections, draft.passages)
    # The terms and the Markdown now hold the headings, margins and sections.
    shown = replace(document, url=draft.url, sections=[Section(document.content)], headings=[], margins=[], links=[])
    return CleanDocument(shown, draft.tags, markdown, passages, clean_text, terms)


def masked(crawled: CrawledDocument, settings: CleanSettings) -> Document:
    """The document as `Cleaner.clean` publishes it. This part needs no database."""
    masker = Masker(swear_words.entries(settings, _language(crawled.document)))
    return _published(crawled, _publisher(_texts(crawled), masker), masker)


def _publisher(texts: Iterable[str], masker: Masker) -> Callable[[str], str]:
    """Returns a function that gives the public form of each of these texts."""
    tidied = {text: _tidied(text) for text in dict.fromkeys(texts)}
    mask = masker.for_text("\n".join(tidied.values()))
    return {text: mask(tidy) for text, tidy in tidied.items()}.__getitem__


def _language(document: Document) -> str:
    return document.language or ASSUMED_LANGUAGE


def _texts(crawled: CrawledDocument) -> Iterator[str]:
    """Every text that `_published` and `_draft` ask for."""
    document = crawled.document
    yield from filter(None, [document.title, document.description, document.author])
    yield from (*document.keywords, *document.metadata, *document.metadata.values(), *document.headings)
    yield from (*document.margins, _path_words(crawled.url), *crawled.tags, *crawled.link_texts)
    for value in document.fields.values():
        yield from [value] if isinstance(value, str) else value
    for section in document.sections:
        yield from (section.text, *section.headings)


def _published(crawled: CrawledDocument, public: Callable[[str], str], masker: Masker) -> Document:
    document = crawled.document
    return replace(
        document,
        title=document.title and public(document.title),
        description=document.description and public(document.description),
        author=document.author and public(document.author),
        keywords=[keyword for keyword in map(public, document.keywords) if keyword != MASK],
        metadata={public(name): public(value) for name, value in document.metadata.items()},
        fields={
            name: public(value) if isinstance(value, str) else list(map(public, value))
            for name, value in document.fields.items()
        },
        headings=list(map(public, document.headings)),
        margins=list(map(public, [_path_words(crawled.url), *document.margins])),
        sections=[_published_section(section, public, masker) for section in document.sections],
    )


def _published_section(section: Section, public: Callable[[str], str], masker: Masker) -> Section:
    text = public(section.text)
    markdown = masked_markdown(_tidied(section.markdown), section.text, text, masker)
    return Section(text, section.anchor, list(map(public, section.headings)), markdown)


def _tidied(text: str) -> str:
    """Without the characters that would hide a word from the mask or from a snippet's highlighting."""
    if not text.replace("\n", " ").isprintable():  # Rarely true, and quicker than the patterns.
        text = _INVISIBLE.sub("", _CONTROL.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def _path_words(url: str) -> str:
    return _PAGE_SUFFIX.sub("", unquote(urlsplit(url).path))
