"""Shows a cell's value as its format code tells, by section 18.8.31 of ECMA-376. Months and days are in English."""

import math
import operator
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

GENERAL = "General"
_DATE = "yyyy-mm-dd"
# The formats that a file names only by number. Where the reader's region decides, dates are ISO and no currency shows.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: f"{_DATE} h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    32: "h:mm",
    33: "h:mm:ss",
    **dict.fromkeys([14, *range(27, 32), 34, 35, 36, *range(50, 59)], _DATE),
    **dict.fromkeys([5, 6, 37, 38, 41, 42], "#,##0;(#,##0)"),
    **dict.fromkeys([7, 8, 39, 40, 43, 44], "#,##0.00;(#,##0.00)"),
}

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]|am/pm|a/p")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_FRACTION = re.compile(r"(?:(?P<whole>[0#?,]+)[^0#?/]+)?[0#?]+/(?P<denominator>[1-9]\d*|[0#?]+)")
_MAX_CODE_LENGTH = 255
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)
_DAY = 86_400
_NAMES = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "yyyy": "%Y", "y": "%y", "yyy": "%Y"}


class _Part(NamedTuple):
    """A code has up to four: for positive numbers, negative ones, zero and text."""

    symbols: list[str]  # In lower case. That of a literal text is empty.
    texts: list[str]  # What each token shows, if it is not replaced.
    condition: tuple[str, float] | None
    is_date: bool


def shown_number(value: float, code: str, *, counts_from_1904: bool = False) -> str:
    if code == GENERAL or not code or not math.isfinite(value):
        return _general(value)
    part, has_sign = _part_for(value, _parts(code))
    try:
        text = _date(abs(value), part, counts_from_1904) if part.is_date else _number(abs(value), part)
    except OverflowError:  # No date is that late.
        return _general(value)
    is_negative = has_sign and value < 0 and re.search("[1-9]", text)
    return ("-" if is_negative else "") + " ".join(text.split())


def shown_text(text: str, code: str) -> str:
    if code == GENERAL:
        return text
    parts = _parts(code)
    if len(parts) < 4 and "@" not in parts[-1].symbols:
        return text
    return "".join(text if symbol == "@" else shown for symbol, shown in zip(*parts[-1][:2], strict=True))


def _general(value: float) -> str:
    return str(int(value)) if value.is_integer() and abs(value) < 1e15 else f"{value:.11G}"


@lru_cache(maxsize=1000)
def _parts(code: str) -> list[_Part]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_MAX_CODE_LENGTH]):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return [_part(tokens) for tokens in groups]


def _part(tokens: list[str]) -> _Part:
    symbols = [token.lower() if token[0] not in '"\\_*' else "" for token in tokens]
    condition = next(((found[1], float(found[2])) for each in tokens if (found := _CONDITION.fullmatch(each))), None)
    return _Part(symbols, list(map(_literal, tokens)), condition, any(map(_DATE_PART.fullmatch, symbols)))


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and a region, as in [$£-809].
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # A colour, a condition, or padding.
        return ""
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\")


def _part_for(value: float, parts: list[_Part]) -> tuple[_Part, bool]:
    """Also whether a negative number needs its minus. A part for negative numbers alone shows that in its own way."""
    parts = [part for part in parts[:3] if "@" not in part.symbols] or _parts(GENERAL)
    usual = [(">", 0.0) if len(parts) > 2 else (">=", 0.0), ("<", 0.0)]
    for part, default in zip(parts[:-1], usual, strict=False):
        sign, bound = part.condition or default
        if _COMPARISONS[sign](value, bound):
            return part, not (sign in ("<", "<=") and bound <= 0)
    return parts[-1], len(parts) == 1 or any(part.condition for part in parts)


def _number(value: float, part: _Part) -> str:
    symbols, texts = part.symbols, list(part.texts)
    places = [index for index, symbol in enumerate(symbols) if symbol in _DIGITS]
    if "general" in symbols or not places:
        return "".join(
            _general(value) if symbol == "general" else text for symbol, text in zip(symbols, texts, strict=True)
        )
    if "/" in symbols and (fraction := _FRACTION.search("".join(each if len(each) == 1 else " " for each in symbols))):
        return "".join([*texts[: fraction.start()], _fraction(value, fraction), *texts[fraction.end() :]])
    number = Decimal(f"{value:.15g}").scaleb(2 * symbols.count("%"))
    end = next((index for index, symbol in enumerate(symbols) if symbol in ("e+", "e-")), len(symbols))
    point = symbols.index(".") if "." in symbols[:end] else end
    whole, decimals = [each for each in places if each < point], [each for each in places if point < each < end]
    is_grouped = False
    for index in (index for index in range(places[0], end) if symbols[index] == ","):
        texts[index] = ""
        if whole and index < whole[-1]:
            is_grouped = True
        else:  # A comma after the digits counts in thousands.
            number = number.scaleb(-3)
    if end < len(symbols):
        step = max(len(whole), 1)
        exponent = Context(len(decimals) + step, ROUND_HALF_UP).plus(number).adjusted() // step * step if number else 0
        number = number.scaleb(-exponent)
        texts[end] = texts[end][0] + ("-" if exponent < 0 else symbols[end][1].strip("-"))
        _fill(texts, [each for each in places if each > end], str(abs(exponent)))
    integer, _, rest = f"{number.quantize(Decimal(1).scaleb(-len(decimals)), context=_ROUNDING):f}".partition(".")
    integer = integer.lstrip("0")
    if is_grouped and integer:
        texts[whole[0] : whole[-1] + 1] = [f"{int(integer):,}"] + [""] * (whole[-1] - whole[0])
    elif whole:
        _fill(texts, whole, integer)
    elif point < end:
        texts[point] = f"{integer}."
    for index, digit in zip(decimals, rest.rstrip("0").ljust(len(decimals)), strict=True):
        texts[index] = digit.strip() or symbols[index].strip("#?")
    return "".join(texts)


def _fill(texts: list[str], places: list[int], digits: str) -> None:
    """From the right. The first place takes all digits that are left, and a 0 without a digit stays."""
    for index in reversed(places):
        taken, digits = (digits, "") if index == places[0] else (digits[-1:], digits[:-1])
        texts[index] = taken or texts[index].strip("#?")


def _fraction(value: float, code: re.Match[str]) -> str:
    if code["denominator"][0] in _DIGITS:
        numerator, denominator = (
            Fraction(value).limit_denominator(10 ** len(code["denominator"]) - 1).as_integer_ratio()
        )
    else:
        denominator = int(code["denominator"])
        numerator = round(value * denominator)
    if not code["whole"]:
        return f"{numerator}/{denominator}"
    whole, numerator = divmod(numerator, denominator)
    return f"{whole or ''} {numerator}/{denominator}" if numerator else str(whole)


def _date(days: float, part: _Part, counts_from_1904: bool) -> str:
    symbols, texts = part.symbols, list(part.texts)
    decimals = [index for index, symbol in enumerate(symbols) if symbol == "0"]
    seconds, rest = divmod(round(days * _DAY * 10 ** len(decimals)), 10 ** len(decimals))
    _fill(texts, decimals, str(rest))
    # Excel counts a 29 February 1900, which never was.
    start = (1904, 1, 1) if counts_from_1904 else (1899, 12, 30 if days >= 60 else 31)
    time = datetime(*start) + timedelta(seconds=seconds)  # noqa: DTZ001  # A sheet's times have no zone.
    hour = (time.hour % 12 or 12) if "am/pm" in symbols or "a/p" in symbols else time.hour
    numbers = {"d": time.day, "m": time.month, "h": hour, "s": time.second}
    elapsed = {"h": seconds // 3600, "m": seconds // 60, "s": seconds}
    fields = [(index, symbol) for index, symbol in enumerate(symbols) if _DATE_PART.fullmatch(symbol)]
    units = " " + "".join(symbol.lstrip("[")[0] for _, symbol in fields) + " "
    for position, (index, symbol) in enumerate(fields):
        if symbol[0] == "[":
            texts[index] = str(elapsed[symbol[1]]).zfill(len(symbol) - 2)
        elif symbol[0] == "a":
            texts[index] = texts[index].split("/")[time.hour >= 12]
        elif symbol[0] == "y" or (symbol[0] in "md" and len(symbol) > 2):
            texts[index] = time.strftime(_NAMES[symbol[:4]])[: 1 if symbol == "mmmmm" else None]
        else:
            is_minute = symbol[0] == "m" and (units[position] == "h" or units[position + 2] == "s")
            texts[index] = str(time.minute if is_minute else numbers[symbol[0]]).zfill(min(len(symbol), 2))
    return "".join(texts)
