"""Finds the title and the headings that an author only set in large or bold type, without a style."""

import re
from collections import Counter

from sitedex.extract.formats.office.items import Item, Paragraph, Table, paragraphs_in

_USUAL_SIZE, _USUAL_SIZE_ON_SLIDES = 12, 18  # In points, for a file that does not tell.
_LARGER = 1.12
_MAX_LENGTH = 150
_TITLE_PLACES = 5  # A letterhead may come first.
_TAG = re.compile(r"<[^>]*>")
_WORD = re.compile(r"[^\W\d_]{2}")
_SECTION_NUMBER = re.compile(r"\d+(\.\d+)*")
_CAPTION = re.compile(r"(?:table|figure|fig\.) \d", re.IGNORECASE)


def mark_typed_headings(items: list[Item]) -> None:
    """A text with headings in styles gets only a title: its bold lines are emphasis."""
    shown = [item for item in items if isinstance(item, Table) or (item.html and not item.is_aside)]
    paragraphs = [item for item in shown if isinstance(item, Paragraph)]
    body = _BodyType(items)
    if not any(each.is_title for each in paragraphs_in(items)):
        for paragraph in _title(paragraphs, body):
            paragraph.is_title = True
    if any(each.level and each.html for each in paragraphs_in(shown[1:])):
        return
    ranks = [body.rank(item) if isinstance(item, Paragraph) else None for item in shown]
    # Like lines that follow each other are an address or a list. A heading also has something below it.
    headings = [
        (item, rank)
        for item, before, rank, after in zip(shown[:-1], [None, *ranks], ranks, ranks[1:], strict=False)
        if isinstance(item, Paragraph) and rank and rank not in (before, after)
    ]
    order = sorted({rank for _, rank in headings}, reverse=True)
    is_under_heading = bool(paragraphs and paragraphs[0].level)
    for heading, rank in headings:
        heading.level = order.index(rank) + 1 + is_under_heading


def typed_slide_title(items: list[Item]) -> Paragraph | None:
    """The one short text in the largest type, or else an opening one that alone is bold."""
    paragraphs = [item for item in items if isinstance(item, Paragraph) and not item.is_aside]
    paragraphs = [each for each in paragraphs if _WORD.search(_text(each))]
    ranks = [(each.size or _USUAL_SIZE_ON_SLIDES, each.is_bold and each is paragraphs[0]) for each in paragraphs]
    if not ranks or ranks.count(top := max(ranks)) > 1:
        return None
    title = paragraphs[ranks.index(top)]
    stands_out = len(ranks) > 1 or top > (_USUAL_SIZE_ON_SLIDES, False)
    return title if stands_out and not title.depth and _is_short(title) else None


class _BodyType:
    """The type that most of the text has."""

    def __init__(self, items: list[Item]) -> None:
        lengths: Counter[tuple[float, bool]] = Counter()
        # Tables and small print may outweigh the paragraphs, so sentences decide if there are any.
        sentences = [item for item in items if isinstance(item, Paragraph) and item.html.endswith(".")]
        for paragraph in sentences or paragraphs_in(items):
            lengths[paragraph.size or _USUAL_SIZE, paragraph.is_bold] += len(paragraph.html)
        usual = lengths.most_common(1)[0][0] if lengths else (_USUAL_SIZE, False)
        self.size: float = usual[0]
        self._is_bold: bool = usual[1]

    def is_smaller_than(self, paragraph: Paragraph) -> bool:
        return paragraph.size >= _LARGER * self.size

    def rank(self, paragraph: Paragraph) -> tuple[float, bool, int, bool] | None:
        """Greater for a higher heading. None for a paragraph that is none, or already has a style."""
        size, text = paragraph.size or self.size, _text(paragraph)
        is_bolder = paragraph.is_bold and not self._is_bold and size >= self.size
        if not (is_bolder or self.is_smaller_than(paragraph)) or paragraph.level or paragraph.is_title:
            return None
        is_bullet = paragraph.depth and not paragraph.label
        if is_bullet or not _is_short(paragraph) or text.endswith((".", ",", ";", "!")) or _CAPTION.match(text):
            return None
        number = _SECTION_NUMBER.match(paragraph.label or text)
        depth = max(paragraph.depth, number[0].count(".") + 1 if number else 1)
        return size, paragraph.is_bold, -depth, text.isupper()


def _title(paragraphs: list[Paragraph], body: _BodyType) -> list[Paragraph]:
    """The lines in a large type that only the opening has, and that nothing later exceeds."""
    size = max((each.size for each in paragraphs), default=0)
    places = [place for place, each in enumerate(paragraphs) if each.size == size]
    if not places or places[-1] >= _TITLE_PLACES or places[-1] - places[0] >= len(places):
        return []
    lines = [paragraphs[place] for place in places]
    is_first = not any(each.level for each in paragraphs[: places[-1] + 1])
    fits = all(body.is_smaller_than(each) and _is_short(each) and not (each.label or each.depth) for each in lines)
    return lines if is_first and fits else []


def _is_short(paragraph: Paragraph) -> bool:
    text = _text(paragraph)
    return len(text) <= _MAX_LENGTH and bool(_WORD.search(text))


def _text(paragraph: Paragraph) -> str:
    return _TAG.sub("", paragraph.html)
