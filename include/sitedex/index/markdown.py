"""A document's Markdown as it is stored: once for all its sections and passages, and not at all if it is plain."""

from collections.abc import Sequence

from sitedex.document import Section
from sitedex.index.passages import cut

# The section's position, and the start and length in bytes of the passage's text. Then, for a part of a table or of a
# code block, what stands before and after that text.
StoredPassage = tuple[int | str, ...]


def stored_markdown(sections: Sequence[Section]) -> tuple[str | None, list[StoredPassage]]:
    """The Markdown is None if it equals the document's content."""
    texts = [section.markdown or section.text for section in sections]
    stored: list[StoredPassage] = []
    offset = 0
    for position, text in enumerate(texts, 1):
        done = 0
        for passage in cut(text):
            start = offset + _bytes_in(text[done : passage.start])
            length = _bytes_in(text[passage.start : passage.end])
            frame = (passage.opening, passage.closing) if passage.opening or passage.closing else ()
            stored.append((position, start, length, *frame))
            offset, done = start + length, passage.end
        offset += _bytes_in(text[done:]) + 1
    return "\n".join(texts) if any(section.markdown for section in sections) else None, stored


def _bytes_in(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())
