"""Finds the headings that open and close a page's main text."""

import re

from sitedex.extract.formats.html.blocks import Block

_WORD = re.compile(r"\w+")
_LEAST_LIKENESS = 0.25
_MAX_CLOSING_LENGTH = 60
_CLOSING = re.compile(
    r"related|you m(?:ay|ight)|also (?:like|bought|viewed)|recommended|similar|more (?:from|like|stories|articles)"
    r"|comments?\b|reviews\b|repl(?:y|ies)|responses|recent|latest|popular|about the author|newsletter|share"
)


def is_closing_heading(block: Block) -> bool:
    """Such as "Related articles" or "3 comments"."""
    return bool(block.heading and len(block.text) < _MAX_CLOSING_LENGTH and _CLOSING.search(block.text.lower()))


def headline_of(blocks: list[Block], title: str | None) -> int | None:
    """The index of the heading that is most like the title. An h1 needs no likeness."""
    title_words = set(_WORD.findall((title or "").lower()))
    best, best_likeness = None, _LEAST_LIKENESS
    for block in blocks:
        if heading := block.heading:
            words = set(_WORD.findall(block.text.lower()))
            likeness = len(words & title_words) / (len(words | title_words) + 1) + 0.3 * (heading.tag == "h1")
            if likeness > best_likeness:
                best, best_likeness = block.index, likeness
    return best
