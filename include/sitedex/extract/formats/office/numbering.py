"""Counts numbered paragraphs. Files store only the rules, and the program that shows one works the numbers out."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

# The first number of each series, by the name that office-oxide gives it.
SERIES = {"decimal": "1", "lower_alpha": "a", "upper_alpha": "A", "lower_roman": "i", "upper_roman": "I"}

_PLACEHOLDER = re.compile(r"%(10|[1-9])")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10}
_ROMAN |= {"ix": 9, "v": 5, "iv": 4, "i": 1}
_MAX_SPELLED = 3999
_WORD_SERIES, _WORD_BULLET = {1: "I", 2: "i", 3: "A", 4: "a", 22: "01", 255: ""}, 23


class Level(NamedTuple):
    pattern: str  # Such as "%1.%2", where %1 is the number of the first level. Empty for a bullet.
    first: str = "1"  # How it writes its first number: 1, 01, a, A, i or I. Empty if it shows none.
    start: int = 1
    is_legal: bool = False  # It shows the numbers of all levels in digits.
    restarts_after: int | None = None  # It starts again only after a paragraph of a level up to this one.


class Counter:
    """The numbers that one list has reached. Levels count from 1."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def restart(self, depth: int, number: int) -> None:
        self._numbers[depth] = number - 1

    def next_label(self, depth: int, levels: Mapping[int, Level]) -> str:
        if depth not in levels:
            return ""
        for other, level in levels.items():
            if other < depth:
                self._numbers.setdefault(other, level.start)
            elif other == depth:
                self._numbers[depth] = self._numbers.get(depth, level.start - 1) + 1
            elif level.restarts_after is None or depth <= level.restarts_after:
                self._numbers.pop(other, None)

        def number(placeholder: re.Match[str]) -> str:
            level = levels.get(int(placeholder[1]), Level("", ""))
            first = "1" if levels[depth].is_legal and level.first.isalpha() else level.first
            return spelled(self._numbers.get(int(placeholder[1]), level.start), first)

        return _PLACEHOLDER.sub(number, levels[depth].pattern).strip()


class WordList(NamedTuple):
    """One use of a list's definition, in any of Word's formats."""

    counter: Counter
    levels: dict[int, Level]
    restarts: dict[int, int]  # The numbers that its levels still have to begin with.

    def next_label(self, depth: int) -> str:
        if depth in self.restarts:
            self.counter.restart(depth, self.restarts.pop(depth))
        return self.counter.next_label(depth, self.levels)


def word_level(pattern: str, series: int, start: int, *, is_legal: bool) -> Level:
    """Of a doc or an RTF file, which give each series a number."""
    return Level("" if series == _WORD_BULLET else pattern, _WORD_SERIES.get(series, "1"), start, is_legal)


def spelled(number: int, first: str) -> str:
    """The number, in the series that begins with `first`. A series that is not known here is written in digits."""
    if first.lower() not in ("a", "i") or not 0 < number <= _MAX_SPELLED:
        return first and str(number).zfill(2 if first == "01" else 1)
    if first.lower() == "a":
        text = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)  # After z come aa and bb.
    else:
        text = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if first.isupper() else text
