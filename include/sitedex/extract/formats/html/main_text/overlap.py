"""Finds the blocks that another extractor's text came from."""

import re
from collections import Counter
from collections.abc import Iterator

from sitedex.extract.formats.html.blocks import Block

_WORD = re.compile(r"\w+")
_LINE_OR_CELL_END = re.compile(r"[\n|]")
_PHRASE_LENGTH = 4


def shares_in(text: str, blocks: list[Block]) -> list[float]:
    """For each block, the share of its words that the text has too, in the same phrases."""
    phrases = Counter(_phrases(_words(text)))
    lines = Counter(tuple(_words(line)) for line in _LINE_OR_CELL_END.split(text))
    words_of_blocks = [tuple(_words(block.text)) for block in blocks]
    words = [word for each in words_of_blocks for word in each]
    is_shared = [False] * len(words)
    for start, phrase in enumerate(_phrases(words)):  # A phrase may span blocks, which places the short ones.
        if phrase in phrases:
            is_shared[start : start + _PHRASE_LENGTH] = [True] * _PHRASE_LENGTH
    shares: list[float] = []
    taken: Counter[tuple[str, ...]] = Counter()
    start = 0
    for own in words_of_blocks:
        if not own:
            share = shares[-1] if shares else 0
        elif len(own) > 1 and lines[own] > taken[own]:
            share = 1
        elif taken[own] and any(phrases[phrase] <= taken[own] for phrase in _phrases(list(own))):
            share = 0  # The page repeats it more often than the text does.
        else:
            share = sum(is_shared[start : start + len(own)]) / len(own)
        taken[own] += share > 1 / 2
        shares.append(share)
        start += len(own)
    return shares


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _phrases(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(_PHRASE_LENGTH)), strict=False)
