"""Masks swear words in a section's Markdown."""

import re

from sitedex.clean.masking import Masker
from sitedex.index.analysis.verdicts import MASK
from sitedex.urls import identify

_LINK_TARGET = re.compile(r"(\]\((?:<[a-z]+:[^\s>]*>|[a-z]+:[^\s)]*)\))")
# It starts with plain letters, which are searched for many times as fast as a look-behind.
_URL_WITH_PARAMETERS = re.compile(r"http(?:(?<=\]\(http)s?://[^\s()#=]*=[^\s()#]*|(?<=\]\(<http)s?://[^\s>#]*)")


def masked_markdown(markdown: str, text: str, masked_text: str, masker: Masker) -> str:
    """Links are not masked. If markup splits a swear word, returns "", and the plain text is used instead."""
    # For older stored data: text extracted under schema 0010 may have a session id in its links.
    markdown = _URL_WITH_PARAMETERS.sub(lambda url: identify(url[0]), markdown)
    masks = masked_text.count(MASK) - text.count(MASK)
    if not (masks and markdown):
        return markdown
    parts = _LINK_TARGET.split(markdown)
    parts[::2] = map(masker.for_text(markdown), parts[::2])
    masked = "".join(parts)
    return masked if masked.count(MASK) - markdown.count(MASK) >= masks else ""
