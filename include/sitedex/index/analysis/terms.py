"""Turns a document's words into what the index stores."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from operator import attrgetter

from sitedex.document import Document, Section
from sitedex.index.analysis.lexicon import BREAK, Lexicon, Reading
from sitedex.index.analysis.search_vector import search_vector
from sitedex.index.analysis.synonyms import Synonyms
from sitedex.index.entry import IndexedSection, PageLexemes, SearchTerms, Synonym

_QUALIFIED_NAME = re.compile(r"(?:\w+\.)+([^\W\d]\w*)")


def search_terms(
    document: Document, tags: Sequence[str], link_texts: Sequence[str], lexicon: Lexicon, synonyms: Synonyms
) -> tuple[SearchTerms, str]:
    """The terms of a masked document, and its clean text."""
    sections = document.sections or [Section("")]
    trail_texts = list(dict.fromkeys(heading for section in sections for heading in section.headings))
    names = list(dict.fromkeys(filter(None, map(_qualified_name, sections))))
    other_headings = list(dict.fromkeys(document.headings).keys() - trail_texts)
    (title, labels, *headings), (description, facts, links, margins, *bodies) = lexicon.read(
        titles=[
            document.title or "",
            BREAK.join([*document.keywords, *tags, *sorted(other_headings)]),
            *trail_texts,
            *names,
        ],
        bodies=[
            document.description or "",
            BREAK.join([document.author or "", *document.metadata.values()]),
            BREAK.join(link_texts),
            BREAK.join(document.margins),
            *(section.text for section in sections),
        ],
    )
    found: set[Synonym] = set()

    def sequence(readings: list[Reading]) -> str:
        return synonyms.added_to(lexicon.sequence_of(readings), found)

    page = PageLexemes(
        sequence(title), "\n".join(map(sequence, [labels, description, facts])), sequence(links), sequence(margins)
    )
    headings, name_readings = headings[: len(trail_texts)], headings[len(trail_texts) :]
    heading_sequences = dict(zip(trail_texts, map(sequence, headings), strict=True))
    # Only a qualified name's aliases are added, because the headings have its words.
    name_aliases = {
        name: "".join(each.aliases for each in readings) for name, readings in zip(names, name_readings, strict=True)
    }
    indexed = _indexed(sections, bodies, sequence, heading_sequences, name_aliases, page.title)

    shown = [("A", title), ("B", [*labels, *chain(*headings)]), ("B", description), ("C", [*facts, *chain(*bodies)])]
    distinct = dict.fromkeys(chain(*(readings for _, readings in shown), links, margins))
    alias_words = (word for readings in name_readings for each in readings for word in each.words[len(each.vector) :])
    terms = SearchTerms(
        stemmer=lexicon.stemmer,
        page=page,
        sections=indexed,
        search_vector=search_vector([*shown, ("D", margins)]),
        words=dict(chain(alias_words, *map(attrgetter("words"), distinct))),
        noise_words=sorted(set(chain.from_iterable(map(attrgetter("noise_words"), distinct)))),
        synonyms=sorted(found),
    )
    lines = ("".join([each.clean_text for each in readings]).rstrip() for _, readings in shown)
    return terms, "\n".join(filter(None, lines))


def _indexed(
    sections: list[Section],
    bodies: list[list[Reading]],
    sequence: Callable[[list[Reading]], str],
    headings: dict[str, str],
    name_aliases: dict[str, str],
    title: str,
) -> list[IndexedSection]:
    starts = accumulate((len(section.text) + 1 for section in sections), initial=0)
    return [
        IndexedSection(
            section.anchor,
            section.headings,
            start,
            len(section.text),
            len(body),
            body=sequence(body),
            heading=headings[section.headings[-1]] + name_aliases.get(_qualified_name(section), "")
            if section.headings
            else "",
            context="\n".join([title, *map(headings.__getitem__, section.headings[:-1])]),
        )
        for section, body, start in zip(sections, bodies, starts, strict=False)
    ]


def _qualified_name(section: Section) -> str:
    """In a reference, the heading `append(x)` may have the anchor `collections.deque.append`, which people type."""
    name = _QUALIFIED_NAME.fullmatch(section.anchor or "")
    return name[0] if name and section.headings and name[1] in section.headings[-1] else ""
