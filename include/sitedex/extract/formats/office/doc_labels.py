"""Gives the paragraphs of a doc file their numbers, and tells which are headings.

office-oxide has the text right, but no numbers, and it guesses at headings. anydoc has both right, but its text lacks
powers and includes what is hidden or deleted.
"""

import re
from difflib import SequenceMatcher
from itertools import islice

import anydoc

from sitedex.extract.formats.office.anydoc_items import items_of
from sitedex.extract.formats.office.doc_streams import Streams, number_at
from sitedex.extract.formats.office.inline import PLAIN
from sitedex.extract.formats.office.items import Item, Paragraph, paragraphs_in

_NOT_COMPARED = re.compile(r"<[^>]*>| \[\d+\]")  # Markup, and the mark of a footnote.
_MAX_LABEL_WORDS = 3
_TITLE_STYLE = 62  # The number of a built-in style, which is the same in every language.


def add_labels(items: list[Item], body: bytes) -> None:
    paragraphs = [each for each in paragraphs_in(items) if each.html]
    opens_with_heading = bool(paragraphs) and paragraphs[0].level == 1
    for paragraph in paragraphs[:1]:
        paragraph.level = 0
    try:
        others = [each for each in paragraphs_in(items_of(body, "doc", lambda style: PLAIN)) if each.html]
    except anydoc.ConvertError:  # It reads no file of Word 6 or 95.
        return
    texts = list(map(_text, paragraphs))
    known = set(texts)
    other_texts = [_without_label(each, known) for each in others]
    for kind, start, end, other_start, other_end in SequenceMatcher(None, texts, other_texts).get_opcodes():
        if kind == "equal" or end - start == other_end - other_start:
            for paragraph, other in zip(paragraphs[start:end], others[other_start:other_end], strict=True):
                paragraph.level, paragraph.depth, paragraph.label = other.level, other.depth, other.label
    if opens_with_heading and not paragraphs[0].level:
        paragraphs[0].is_title = _has_title_style(body)


def _without_label(paragraph: Paragraph, known: set[str]) -> str:
    """anydoc writes a heading's number into its text. This moves it to the label."""
    text = _text(paragraph)
    if paragraph.level and text not in known:
        for count in range(1, _MAX_LABEL_WORDS + 1):
            *label, rest = text.split(" ", count)
            if rest in known:
                paragraph.label = " ".join(label)
                return rest
    return text


def _text(paragraph: Paragraph) -> str:
    return " ".join(_NOT_COMPARED.sub("", paragraph.html.replace("<br>", " ")).split())


def _has_title_style(body: bytes) -> bool:
    """A file lists a built-in style once it has been used."""
    return any(number_at(style, 0) & 0x0FFF == _TITLE_STYLE for style in islice(Streams(body).styles(), 1, None))
