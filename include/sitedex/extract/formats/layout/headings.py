"""Tells headings, and the title, by their type."""

import re
from collections import Counter
from itertools import zip_longest

from sitedex.extract.formats.layout.page import (
    CAPTION,
    LEADERS,
    SECTION_NUMBER,
    Block,
    Heading,
    Paragraph,
    Type,
    unmarked,
)

_LARGER, _TITLE_SIZE = 1.12, 1.3  # Times the size of the text.
_MAX_LENGTH = 160
_MAX_PLAIN_LENGTH = 80  # Of one that has neither a number nor a larger size.
_MAX_REPEATS = 3  # "Note" and "Example" label a box.
_NUMBER = re.compile(rf"({SECTION_NUMBER}) +\S")
_LABEL = re.compile(r"\w+ (?:\d{1,3}|[IVX]+|[A-Z])\.?|\d{1,2}")  # "Chapter 2".
_WORD = re.compile(r"[^\W\d_]{2}")


def title_of(blocks: list[Block], body: Type) -> str:
    """The largest type of a first page, if it is large, comes early, and stands in only one place."""
    texts = [(each.type, each.text) for each in blocks if isinstance(each, Paragraph | Heading) and each.type]
    texts = [(type, text) for type, text in texts if _WORD.search(text)]
    size = max((type.size for type, _ in texts), default=0)
    places = [index for index, (type, _) in enumerate(texts) if type.size > 0.97 * size]
    if size < _TITLE_SIZE * body.size or places[0] > 5 or places[-1] - places[0] >= len(places):
        return ""
    title = unmarked(" ".join(texts[index][1] for index in places))
    return "" if len(title) > 2 * _MAX_LENGTH or re.match(r"1(?:\.\d*)? ", title) else title


def find_headings(pages: list[list[Block]], body: Type) -> None:
    """Puts headings in the place of paragraphs. Beside an outline, it takes clearer signs."""
    blocks = [block for page in pages for block in page]
    outlined = [each for each in blocks if isinstance(each, Heading) and each.type]
    if len(outlined) > max(2, len(pages) / 50):
        found = _candidates(blocks[blocks.index(outlined[0]) :], body)
        found = {each: text for each, text in found.items() if _depth(text) > 1 or _is_display(each.type, body)}
        levels = _levels_under(outlined, found)
    else:
        levels = _levels(_candidates(blocks, body))
    for page in pages:
        page[:] = _with_labels(
            [
                Heading(each.text, levels[each], each.type) if isinstance(each, Paragraph) and each in levels else each
                for each in page
            ]
        )


def _is_display(type: Type, body: Type) -> bool:
    return type.is_bold and type.size >= _LARGER * body.size


def _candidates(blocks: list[Block], body: Type) -> dict[Paragraph, str]:
    """With their plain text. One that is merely bold must be short, rare, and lead plain text or a table."""
    found = [
        (block, text, following)
        for block, following in zip_longest(blocks, blocks[1:])
        if isinstance(block, Paragraph) and _stands_out(block, body) and _reads_as_heading(text := unmarked(block.text))
        if not _is_spelled_number(block, following)
    ]
    repeats = Counter(text for _, text, _ in found)

    def is_plain_heading(text: str, following: Block | None) -> bool:
        if isinstance(following, Paragraph) and (following.is_code or following.type.is_bold):
            return _depth(text) > 0 and _depth(following.text) > 1
        is_short = len(text) <= _MAX_PLAIN_LENGTH and text[0].isalnum() and not text.endswith((".", ":"))
        return is_short and following is not None and repeats[text] <= _MAX_REPEATS

    return {
        block: text
        for block, text, following in found
        if block.type.size >= _LARGER * body.size or _depth(text) > 1 or is_plain_heading(text, following)
    }


def _is_spelled_number(block: Paragraph, following: Block | None) -> bool:
    """As "EIGHT" above the title of that chapter."""
    is_word = block.text.isalpha() and block.text.isupper()
    return is_word and isinstance(following, Paragraph | Heading) and following.type == block.type


def _stands_out(block: Paragraph, body: Type) -> bool:
    if block.is_code or block.is_item or block.is_spread or len(block.text) > _MAX_LENGTH:
        return False
    is_bolder = block.type.is_bold and not body.is_bold and block.type.size > 0.95 * body.size
    return is_bolder or block.type.size >= _LARGER * body.size


def _reads_as_heading(text: str) -> bool:
    if not (_WORD.search(text) or _depth(text) > 1) or LEADERS.search(text) or CAPTION.match(text):
        return False
    return bool(_NUMBER.match(text)) or (not text.endswith((",", ";")) and not (text.endswith(".") and len(text) > 50))


def _depth(text: str) -> int:
    """Of its number: 2 for "3.1", and 0 without one."""
    number = _NUMBER.match(text)
    return number[1].rstrip(".").count(".") + 1 if number else 0


def _levels_under(outlined: list[Heading], found: dict[Paragraph, str]) -> dict[Paragraph, int]:
    """As the outline has it for such a number, or else for such a size."""
    shifts = Counter(each.level - depth for each in outlined if (depth := _depth(unmarked(each.text))))
    styles = Counter((each.type.size, each.level) for each in outlined if each.type)
    usual = {size: level for (size, level), _ in reversed(styles.most_common())}

    def level(size: float, depth: int) -> int:
        if depth and shifts:
            return max(1, depth + shifts.most_common(1)[0][0])
        return usual.get(size) or 1 + max((level for larger, level in usual.items() if larger > size), default=0)

    return {block: level(block.type.size, _depth(text)) for block, text in found.items()}


def _levels(found: dict[Paragraph, str]) -> dict[Paragraph, int]:
    """Larger type leads smaller. In one size, a shorter number leads a longer one."""
    depths: dict[int, Counter[int]] = {}
    for block, text in found.items():
        depths.setdefault(round(block.type.size), Counter())[_depth(text)] += 1

    def rank(block: Paragraph) -> tuple[int, int]:
        size = round(block.type.size)
        return -size, _depth(found[block]) or max(depths[size])

    levels: dict[Paragraph, int] = {}
    above: list[tuple[int, int]] = []
    for block in found:
        own = rank(block)
        above = [*(each for each in above if each < own), own]
        levels[block] = len(above)
    return levels


def _with_labels(blocks: list[Block]) -> list[Block]:
    """Joins "Chapter 2" to the title below it."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined else None
        if isinstance(block, Heading) and isinstance(above, Heading) and _is_label(above, block):
            above.text, above.level = f"{above.text} {block.text}", min(above.level, block.level)
        else:
            joined.append(block)
    return joined


def _is_label(above: Heading, title: Heading) -> bool:
    if not (above.type and title.type and _LABEL.fullmatch(above.text)) or _NUMBER.match(title.text):
        return False
    return title.type.size >= above.type.size
