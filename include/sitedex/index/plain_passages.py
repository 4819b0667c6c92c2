"""Finds a section's passages, which are cut from its Markdown, in its plain text."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sitedex.document import Section
from sitedex.index.passages import LINK_TARGET, Passage

_WORD = re.compile(r"([^\W_]+)")
# The Markdown that has words or numbers of its own: a link's target, a list item's number and a fence's language.
_MARKUP = re.compile(LINK_TARGET + r"|^[ >]*+(?:\d{1,9}[.)] |(?:```|~~~).*)", re.MULTILINE)
_OPENING_WORDS = 3
_NEAREST_FIRST = sorted(range(-40, 41), key=abs)  # How many words the two texts may differ by in one passage.


def plain_texts(section: Section, passages: Sequence[Passage]) -> list[str]:
    """One text for each passage. Together they are the section's text."""
    if len(passages) < 2:
        return [section.text] * len(passages)
    starts = _aligned_starts(section, passages) if section.markdown else [each.start for each in passages[1:]]
    return [section.text[start:end] for start, end in pairwise([0, *starts, len(section.text)])]


def _aligned_starts(section: Section, passages: Sequence[Passage]) -> list[int]:
    """Counts each passage's words off in the text, and then looks nearby for the first words of the next."""
    text = section.text
    parts = _WORD.split(text)  # Each word, and what stands before it.
    words, offsets = parts[1::2], list(accumulate(map(len, parts), initial=0))
    shown = [_WORD.findall(_MARKUP.sub(" ", section.markdown[each.start : each.end])) for each in passages]
    starts, index = [0], 0
    for earlier, later in pairwise(shown):
        guess, opening = index + len(earlier), later[:_OPENING_WORDS]
        nearby = (guess + shift for shift in _NEAREST_FIRST if guess + shift >= index)
        index = next((place for place in nearby if words[place : place + len(opening)] == opening), guess)
        if index >= len(words):
            starts.append(len(text))
        else:  # After the last space before that word, so that a name such as --force stays whole.
            after, start = max(offsets[2 * index], starts[-1]), offsets[2 * index + 1]
            starts.append(max(text.rfind(" ", after, start), text.rfind("\n", after, start)) + 1 or start)
    return starts[1:]
