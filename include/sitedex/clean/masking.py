"""Hides listed words and phrases in text that people will read."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import filterfalse

from sitedex.index.analysis.patterns import PATTERNS
from sitedex.index.analysis.verdicts import MASK

_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(f"[{PATTERNS['unspaced_letters']}]")
# A word joined to another by _, a dot or :: is part of an identifier, as in mp_ass_subscript.
_STARTS_A_WORD = r"(?<![^\W_])(?<![^\W_]_)(?<![^\W_]__)(?<![^\W_]\.)(?<![^\W_]::)"
_ENDS_A_WORD = r"(?![^\W_]|(?:_+|::)[^\W_]|\.(?-i:[a-z]))"
_KATAKANA = "[\u30a1-\u30fa\u30fc]"
_ASCII_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))


def comparable(text: str) -> str:
    """The form in which words are compared with the entries of a list."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


class Masker:
    """One pattern for all entries would be slow, so each document gets a pattern of the entries that it may hold."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_word: dict[str, list[str]] = defaultdict(list)
        self._wordless: list[str] = []
        for entry in entries:
            words = _WORD.findall(entry)
            if words and not _UNSPACED.search(entry):
                self._by_word[max(words, key=len)].append(entry)
            else:
                self._wordless.append(entry)

    def for_text(self, text: str) -> Callable[[str], str]:
        """A function that masks this text, or any part of it."""
        if not self._by_word and not self._wordless:
            return str
        lowered = text.lower()
        suspects = self._suspects(lowered) | {entry for entry in self._wordless if entry in lowered}
        if not suspects:
            return str
        longest_first = sorted(suspects, key=lambda entry: (-len(entry), entry))
        return partial(re.compile("|".join(map(_as_whole_words, longest_first)), re.IGNORECASE).sub, MASK)

    def _suspects(self, lowered: str) -> set[str]:
        # Splitting bytes is several times faster than a regular expression, which is left only the non-ASCII text.
        words = set(lowered.encode().translate(_ASCII_SEPARATORS).decode().split())
        others = _WORD.findall(" ".join(filterfalse(str.isascii, words)))
        variants = {comparable(word): word for word in others}
        words.update(variants)
        entries = [entry for word in self._by_word.keys() & words for entry in self._by_word[word]]
        suspects = {entry for entry in entries if _may_hold(lowered, words, entry)}
        return suspects | {_respelt(entry, variants) for entry in suspects}


def _may_hold(lowered: str, words: set[str], entry: str) -> bool:
    has_symbols = not entry.replace(" ", "").isalnum()
    return entry in lowered if has_symbols and " " not in entry else words.issuperset(_WORD.findall(entry))


def _respelt(entry: str, variants: dict[str, str]) -> str:
    """The entry as the text spells it: with ß, say, or in full-width letters."""
    return _WORD.sub(lambda word: variants.get(word[0], word[0]), entry)


def _as_whole_words(entry: str) -> str:
    body = r"[\s-]+".join(map(re.escape, entry.split()))
    if re.fullmatch(f"{_KATAKANA}+", entry):
        return f"(?<!{_KATAKANA}){body}(?!{_KATAKANA})"
    # Unspaced text has no word ends. An entry of two letters or less is usually part of a word, except in Han.
    is_distinctive = len(entry) > 2 or (len(entry) == 2 and entry >= "\u3400")
    if (_UNSPACED.search(entry) and is_distinctive) or not _WORD.search(entry):
        return body
    return f"{_STARTS_A_WORD}{body}{_ENDS_A_WORD}"
