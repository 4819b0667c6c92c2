"""Tells a footnote's mark from raised text that belongs to its word."""

import re

_SYMBOL = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,2}\Z")  # A unit, a variable, or the stem of an abbreviation.
_ROMAN_NUMERAL = re.compile("[IVXLC]+")
_ORDINAL_ENDINGS = frozenset(["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "es", "o", "a", "de", "ste"])
_ABBREVIATIONS = frozenset(["Mme", "Mmes", "Mlle", "Me", "Mr", "Mrs", "Dr", "Pr", "St", "Ste", "Cie", "no", "No"])
_MARK = re.compile(r"[^\W_]{1,4}(?:[,–-] ?\d{1,3})*|[*∗†‡§]+")
# A short number, or a formula's bracket.
_BASE = re.compile(r"(?<!\d)(?:\d\d?|(?<![.,])\d{3})\Z|(?<![^\W\d_]{3})[)\]]\Z")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_LAST_WORD = re.compile(r"[\w.,]*\Z")
_MAX_WORD_LENGTH = 30


def is_ending(raised: str, beside: str) -> bool:
    """As in 1st, XIXe, Mme and no."""
    if beside[-1].isdigit() or _ROMAN_NUMERAL.fullmatch(beside):
        return raised in _ORDINAL_ENDINGS
    return beside + raised in _ABBREVIATIONS


def is_footnote_mark(raised: str, beside: str) -> bool:
    """False for a power, as in km², xⁿ, 10⁶ and (a + b)², and for an ending."""
    if not _MARK.fullmatch(raised) or is_ending(raised, beside):
        return False
    if symbol := _SYMBOL.search(beside):
        return len(symbol[0]) == 2 and raised[0].isdigit() and raised not in ("2", "3", "²", "³")
    return not _BASE.search(beside)


def part_footnote_marks(text: str) -> str:
    """Puts a space before each mark that is written in Unicode's superscript digits."""

    def parted(raised: re.Match[str]) -> str:
        mark, start = raised[0], raised.start()
        word = _LAST_WORD.findall(text[max(0, start - _MAX_WORD_LENGTH) : start])[0]
        if word[-1:].isdigit():  # A power reads correctly as it is.
            return mark
        return " " + mark if word and is_footnote_mark(mark, word) else mark

    return text if text.isascii() else _RAISED.sub(parted, text)
