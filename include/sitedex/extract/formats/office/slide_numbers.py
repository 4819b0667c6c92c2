"""Counts the numbered paragraphs of one text on a slide, as PowerPoint does."""

from sitedex.extract.formats.office.numbering import spelled

# By their names in a pptx file, and in the order of their numbers in a ppt file.
SCHEMES = [
    "alphaLcPeriod",
    "alphaUcPeriod",
    "arabicParenR",
    "arabicPeriod",
    "romanLcParenBoth",
    "romanLcParenR",
    "romanLcPeriod",
    "romanUcPeriod",
    "alphaLcParenBoth",
    "alphaLcParenR",
    "alphaUcParenBoth",
    "alphaUcParenR",
    "arabicParenBoth",
    "arabicPlain",
    "romanUcParenBoth",
    "romanUcParenR",
]

Numbering = tuple[str, int]  # A scheme, and the first number.

_SERIES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PATTERNS = {"ParenR": "{})", "ParenBoth": "({})", "Plain": "{}"}


class SlideNumbers:
    def __init__(self) -> None:
        self._open: dict[int, tuple[Numbering | None, int]] = {}  # With the count of its items, by level.

    def next_label(self, level: int, numbering: Numbering | None) -> str:
        """Give it each paragraph that has text. One of another kind ends the lists on its level and below."""
        last, count = self._open.get(level, (None, 0))
        count = count + 1 if last == numbering else 1
        self._open = {each: state for each, state in self._open.items() if each < level} | {level: (numbering, count)}
        if not numbering:
            return ""
        scheme, start = numbering
        pattern = next((pattern for ending, pattern in _PATTERNS.items() if scheme.endswith(ending)), "{}.")
        return pattern.format(spelled(start + count - 1, _SERIES.get(scheme[:7], "1")))
