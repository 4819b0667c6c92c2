"""Turns a document's words into what the index stores."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from sitedex.document import Document, Section
from sitedex.index.analysis.lexicon import BREAK, BREAK_READING, Lexicon, Reading, pieces_of
from sitedex.index.analysis.search_vector import search_vector
from sitedex.index.analysis.synonyms import Synonyms
from sitedex.index.entry import IndexedPassage, IndexedSection, PageLexemes, SearchTerms, Synonym

_QUALIFIED_NAME = re.compile(r"(?:\w+\.)+([^\W\d]\w*)")
_TITLE_SEPARATOR = re.compile(r" (?:[-|–—·•»/]|::) ")


class CutDocument(NamedTuple):
    """A masked document, with its texts cut into pieces."""

    document: Document
    passage_texts: Sequence[Sequence[str]]  # Of each section.
    trail_texts: list[str]  # The headings that lead to sections.
    names: list[str]  # The qualified names of sections.
    titles: list[list[str]]
    bodies: list[list[str]]


def cut_into_pieces(
    document: Document, passage_texts: Sequence[Sequence[str]], tags: Sequence[str], link_texts: Sequence[str]
) -> CutDocument:
    trail_texts = list(dict.fromkeys(heading for section in document.sections for heading in section.headings))
    names = list(dict.fromkeys(filter(None, map(_qualified_name, document.sections))))
    other_headings = sorted(set(document.headings).difference(trail_texts))
    title = document.title or ""
    titles = [
        title,
        BREAK.join([*document.keywords, *tags, *other_headings]),
        *trail_texts,
        *names,
        *_title_parts(title),
    ]
    bodies = [
        document.description or "",
        BREAK.join([document.author or "", *document.metadata.values()]),
        BREAK.join(link_texts),
        BREAK.join(document.margins),
        *chain(*passage_texts),
    ]
    return CutDocument(document, passage_texts, trail_texts, names, pieces_of(titles), pieces_of(bodies))


def search_terms(cut: CutDocument, lexicon: Lexicon, synonyms: Synonyms) -> tuple[SearchTerms, str]:
    """A document's terms, and its clean text. The lexicon must have learnt its pieces."""
    document, passage_texts, trail_texts, names, *_ = cut
    sections = document.sections or [Section("")]
    (title, labels, *others), (description, facts, links, margins, *bodies) = lexicon.read(cut.titles, cut.bodies)
    rest = iter(others)
    headings, name_readings, title_parts = list(islice(rest, len(trail_texts))), list(islice(rest, len(names))), rest
    found: set[Synonym] = set()

    def sequence(readings: list[Reading]) -> str:
        return synonyms.added_to(lexicon.sequence_of(readings), found)

    summary = [*labels, BREAK_READING, *description, BREAK_READING, *facts]
    page = PageLexemes(sequence(title), sequence(summary), sequence(links), sequence(margins))
    heading_sequences = dict(zip(trail_texts, map(sequence, headings), strict=True))
    # Only a qualified name's aliases are added, because the headings have its words.
    name_aliases = {
        name: "".join(each.aliases for each in readings) for name, readings in zip(names, name_readings, strict=True)
    }

    shown = [("A", title), ("B", [*labels, *chain(*headings)]), ("B", description), ("C", [*facts, *chain(*bodies)])]
    distinct = dict.fromkeys(chain(*(readings for _, readings in shown), links, margins))
    alias_words = (word for readings in name_readings for each in readings for word in each.words[len(each.vector) :])
    terms = SearchTerms(
        stemmer=lexicon.stemmer,
        page=page,
        names=list(map(lexicon.sequence_of, [title, *title_parts])),
        sections=[_indexed_section(section, heading_sequences, name_aliases) for section in sections],
        passages=[
            IndexedPassage(*place, sequence(body))
            for place, body in zip(_places(document, passage_texts), bodies, strict=True)
        ],
        word_count=sum(map(len, bodies)),
        search_vector=search_vector([*shown, ("D", margins)]),
        words=dict(chain(alias_words, *map(attrgetter("words"), distinct))),
        noise_words=sorted(set(chain.from_iterable(map(attrgetter("noise_words"), distinct)))),
        synonyms=sorted(found),
    )
    lines = ("".join([each.clean_text for each in readings]).rstrip() for _, readings in shown)
    return terms, "\n".join(filter(None, lines))


def _title_parts(title: str) -> list[str]:
    """ "Leave - FAQ | Handbook" without its last part, and without its first. Either may be the site's name."""
    parts = _TITLE_SEPARATOR.split(title)
    return [" ".join(parts[:-1]), " ".join(parts[1:]), parts[0]] if len(parts) > 1 else []


def _indexed_section(section: Section, headings: dict[str, str], name_aliases: dict[str, str]) -> IndexedSection:
    *outer, own = [headings[heading] for heading in section.headings] or [""]
    return IndexedSection(
        section.anchor, section.headings, own + name_aliases.get(_qualified_name(section), ""), "\n".join(outer)
    )


def _places(document: Document, passage_texts: Sequence[Sequence[str]]) -> Iterator[tuple[int, int, int, bool]]:
    """Each passage's section, the start and length of its text, and whether it is only a heading."""
    section_start = 0
    for number, (section, texts) in enumerate(zip(document.sections, passage_texts, strict=True), 1):
        first_line = section.text.partition("\n")[0]
        is_heading = first_line in (*section.headings[-1:], document.title) and (
            section.headings or first_line != section.text
        )
        end, after_heading = section_start, section_start + (len(first_line.encode()) + 1 if is_heading else 0)
        for text in texts:
            start, end = max(end, after_heading), end + len(text.encode())
            yield number, start, max(end - start, 0), end <= after_heading and "\n" not in section.markdown
        section_start += len(section.text.encode()) + 1


def _qualified_name(section: Section) -> str:
    """In a reference, the heading `append(x)` may have the anchor `collections.deque.append`, which people type."""
    name = _QUALIFIED_NAME.fullmatch(section.anchor or "")
    return name[0] if name and section.headings and name[1] in section.headings[-1] else ""
