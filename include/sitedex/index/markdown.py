"""A document's Markdown as it is stored: once for all its sections and passages, and not at all if it is plain.

It is stored as a delta against the document's content, which has most of its text already. The delta's steps are
separated by U+0001. Each has some Markdown and then, after a U+0002 each, how many bytes of the content to skip and how
many to copy. The clean stage leaves neither character in a text. `sitedex.whole_markdown` reads it.
"""

import re
from collections.abc import Sequence

from sitedex.document import Section
from sitedex.index.passages import Passage

# The section's position, and the start and length in bytes of the passage's text. Then, for a part of a table or of a
# code block, what stands before and after that text.
StoredPassage = tuple[int | str, ...]

_UNMARKED = re.compile(rb"[A-Za-z\xc2-\xf4][^`\[\]\\|\n]{16,}")  # A shorter text is cheaper to store than a step.
_MAX_SKIP = 2000  # Keeps the time linear if the two texts have little in common.


def stored_markdown(
    sections: Sequence[Section], cuts: Sequence[Sequence[Passage]]
) -> tuple[str | None, list[StoredPassage]]:
    """`cuts` has each section's passages. The delta is None if the Markdown equals the document's content."""
    texts = [section.markdown or section.text for section in sections]
    stored: list[StoredPassage] = []
    offset = 0
    for position, (text, passages) in enumerate(zip(texts, cuts, strict=True), 1):
        done = 0
        for passage in passages:
            start = offset + _bytes_in(text[done : passage.start])
            length = _bytes_in(text[passage.start : passage.end])
            frame = (passage.opening, passage.closing) if passage.opening or passage.closing else ()
            stored.append((position, start, length, *frame))
            offset, done = start + length, passage.end
        offset += _bytes_in(text[done:]) + 1
    if not any(section.markdown for section in sections):
        return None, stored
    return _delta("\n".join(texts).encode(), "\n".join(section.text for section in sections).encode()), stored


def _delta(markdown: bytes, content: bytes) -> str:
    steps = []
    written = copied = 0
    for found in _UNMARKED.finditer(markdown):
        text, start = found[0].rstrip(), found.start()
        place = content.find(text, copied, copied + _MAX_SKIP + len(text))
        if place >= 0:
            steps.append(b"%s\2%d\2%d" % (markdown[written:start], place - copied, len(text)))
            written, copied = start + len(text), place + len(text)
    return b"\1".join([*steps, markdown[written:]]).decode()


def _bytes_in(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())
