"""The sentences of a numbered page, by which a crawl sees whether the page brings new text."""

import re
import zlib
from itertools import islice

_MOST_SENTENCES = 300
_SHORTEST = 12  # Bytes.
_SENTENCE = re.compile(r"[^.!?。\s][^.!?。\n]*")


def sentences_of(text: str) -> dict[int, int]:
    """The hash and size of each. Words with digits are left out, because an empty page shows its number too."""
    steady = (_without_numbers(sentence[0]).encode(errors="ignore") for sentence in _SENTENCE.finditer(text))
    long_enough = (each for each in steady if len(each) >= _SHORTEST)
    return {zlib.crc32(each): len(each) for each in islice(long_enough, _MOST_SENTENCES)}


def _without_numbers(sentence: str) -> str:
    return " ".join([word for word in sentence.split() if word.isalpha() or not any(map(str.isdigit, word))])
