"""Masks a section's Markdown as its text was masked."""

import re

from sitedex.clean.masking import MASK, Masker

_LINK_TARGET = re.compile(r"(\]\((?:<[a-z]+:[^\s>]*>|[a-z]+:[^\s)]*)\))")


def masked_markdown(markdown: str, text: str, masked_text: str, masker: Masker) -> str:
    """Links keep their addresses. The result is empty if markup splits a swear word, so that the text stands in."""
    masks = masked_text.count(MASK) - text.count(MASK)
    if not (masks and markdown):
        return markdown
    parts = _LINK_TARGET.split(markdown)
    parts[::2] = map(masker.for_text(markdown), parts[::2])
    masked = "".join(parts)
    return masked if masked.count(MASK) - markdown.count(MASK) >= masks else ""
