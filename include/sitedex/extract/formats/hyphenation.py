"""Joins words that are broken at a line's end, in formats that store lines rather than paragraphs.

The hyphen may belong to the word, as in "brass-rimmed". The document's own spelling decides first, then a word list.
"""

import re
from collections import Counter
from collections.abc import Container
from functools import cache, cached_property
from itertools import pairwise

from sitedex.extract.language import language_of
from sitedex.sandbox.child import deadline_paused

# Languages that join many words with hyphens. German, Dutch and most others write a compound as one word.
_LISTED_LANGUAGES = ("en", "fr", "pt")
# After these, a hyphen stands for a part that is left out: "pre- and post-war".
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "bzw", "sowie", "och", "og", "eller"])
_BRITISH_ENDINGS = ("our", "ours", "re", "res")  # The English list lacks "colour" and "centre", but has their halves.
_MARGIN_LINES = 3  # A footer, a page number and a header may stand between the halves of a word.
_MAX_WORD_LENGTH = 100

_HYPHEN = "[-\xad\u2010\u2011]"
_BREAK = re.compile(rf"{_HYPHEN}(?<=[^\W_].) *\n *(?=([^\W_]{{1,{_MAX_WORD_LENGTH}}})({_HYPHEN}[^\W_])?)")
_BROKEN_LINE = re.compile(rf"(?<![^\W_])([^\W_]+){_HYPHEN} *\Z")
_FIRST_WORD = re.compile(r" *(([^\W_]+)\S*) *")
_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(rf"[^\W_]+(?:{_HYPHEN}[^\W_]+)*")
_PART_OF_A_NAME = re.compile(r"[-\u2010\u2011/@=]")  # A longer compound, an address or a flag.


def join_broken_words(pages: list[str]) -> list[str]:
    """A word that is broken between two pages goes to the first of them."""
    spelling = Spelling("\n".join(pages))
    pages = list(pages)
    for number in range(1, len(pages)):
        pages[number - 1 : number + 1] = _across_pages(pages[number - 1], pages[number], spelling)
    return [spelling.mended(page) for page in pages]


def ends_broken(text: str) -> bool:
    return bool(_BROKEN_LINE.search(text[-_MAX_WORD_LENGTH:]))


def _across_pages(first: str, second: str, spelling: "Spelling") -> tuple[str, str]:
    """Moves the second half of a broken word to a line of its own, below the first half."""
    ending, beginning = first.rstrip().rsplit("\n", _MARGIN_LINES), second.lstrip().split("\n", _MARGIN_LINES)
    for above in reversed(range(len(ending))[-_MARGIN_LINES:]):
        if not (left := _BROKEN_LINE.search(ending[above])):
            continue
        for below, line in enumerate(beginning[:_MARGIN_LINES]):
            right = _FIRST_WORD.match(line)
            are_neighbours = above == len(ending) - 1 and below == 0
            if right and right[2].islower() and (are_neighbours or spelling.is_word(left[1] + right[2])):
                ending[above] += "\n" + right[1]
                beginning[below] = line[right.end() :]
                return "\n".join(ending), "\n".join(beginning)
    return first, second


class Spelling:
    """How one document spells its words. It is worked out only if a word is broken."""

    def __init__(self, text: str) -> None:
        self._text = text

    def is_word(self, word: str) -> bool:
        return word.lower() in self._counts or word.lower() in self._word_list

    def mended(self, text: str) -> str:
        return _BREAK.sub(self._replacement, text)

    def _replacement(self, line_break: re.Match[str]) -> str:
        """What takes the place of a hyphen and its line break: nothing, a hyphen, or a hyphen and a space."""
        end = line_break.start()
        token = line_break.string[max(0, end - _MAX_WORD_LENGTH) : end].split()[-1]
        left, right = _WORD.findall(token)[-1], line_break[1]
        joined, hyphenated = (self._counts[f"{left}{between}{right}".lower()] for between in ("", "-"))
        if hyphenated > joined or left[-1].isdigit() or right[0].isdigit():
            return "-"
        changes_case = right[0].isupper() != left.isupper() and len(left) > 1
        if joined or (self.is_word(left + right) and not changes_case):
            return ""
        if right in _CONJUNCTIONS and not line_break[2]:
            return "- "
        is_compound = line_break[2] or _PART_OF_A_NAME.search(token) or len(left) == 1
        are_words = left.lower() in self._word_list and right.lower() in self._word_list
        are_words = are_words and right not in _BRITISH_ENDINGS
        return "-" if changes_case or is_compound or are_words else ""

    @cached_property
    def _counts(self) -> Counter[str]:
        """How often the document has each word, and each pair of words with a hyphen between them."""
        counts: Counter[str] = Counter()
        for token, count in Counter(self._text.lower().split()).items():
            for words in map(_WORD.findall, _COMPOUND.findall(token)):
                for entry in (*words, *map("-".join, pairwise(words))):
                    counts[entry] += count
        return counts

    @cached_property
    def _word_list(self) -> Container[str]:
        language = language_of(self._text, declared=None) or "en"
        return _word_list(language) if language in _LISTED_LANGUAGES else ()


@cache
def _word_list(language: str) -> Container[str]:
    with deadline_paused():
        from spellchecker import SpellChecker

        return SpellChecker(language).word_frequency.dictionary
