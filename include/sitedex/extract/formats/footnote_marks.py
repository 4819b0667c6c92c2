"""Tells a footnote's mark from raised text that belongs to its word."""

import re

SUPERSCRIPT = "\ufdd2"  # A reader puts it before raised text. It is a noncharacter, which no real text holds.

_SYMBOL = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,2}\Z")  # A unit, a variable, or the stem of an abbreviation.
_ROMAN_NUMERAL = re.compile("[IVXLC]+")
_RAISED_DIGITS = "⁰¹²³⁴-⁹"
_RAISED = re.compile(rf"[{SUPERSCRIPT}{_RAISED_DIGITS}](?:(?<={SUPERSCRIPT})[^\W_]*|[{_RAISED_DIGITS}]*)")
_LAST_WORD = re.compile(r"[\w.,]*\Z")
_MAX_WORD_LENGTH = 30


def is_footnote_mark(raised: str, beside: str) -> bool:
    """False for km², 1st, XIXe and Mme. A power of a number counts as a mark, or 10⁶ would read as 106."""
    is_symbol = _SYMBOL.search(beside)
    if raised[0].isdigit():
        return not (is_symbol and raised in ("2", "3", "²", "³"))
    return not (is_symbol or beside[-1].isdigit() or _ROMAN_NUMERAL.fullmatch(beside))


def part_footnote_marks(text: str) -> str:
    """Puts a space before each mark that follows SUPERSCRIPT, or is written in Unicode's superscript digits."""

    def parted(raised: re.Match[str]) -> str:
        mark, start = raised[0].removeprefix(SUPERSCRIPT), raised.start()
        word = _LAST_WORD.findall(text[max(0, start - _MAX_WORD_LENGTH) : start])[0]
        is_power = word[-1:].isdigit() and mark == raised[0]  # It reads correctly as it is.
        return " " + mark if word and mark and not is_power and is_footnote_mark(mark, word) else mark

    return _RAISED.sub(parted, text)
