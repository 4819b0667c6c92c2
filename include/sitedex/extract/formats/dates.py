"""Reads dates as publishers write them."""

import re
from datetime import UTC, datetime

from dateutil import parser

_MAX_LENGTH = 60
_YEARS = range(1500, 2200)  # Year 1 and year 9999 are what software writes for "unknown".
_HAS_YEAR = re.compile(r"\d{4}")
_YEAR_OR_DAY_FIRST = re.compile(r"(\d{4})|\d\d?\.\d\d?\.")


def parse_date(text: str) -> datetime | None:
    """In UTC, which a date without a zone is taken to be. None for what is no date, or is ambiguous like 03/05/2024."""
    text = text.strip()
    if len(text) > _MAX_LENGTH or not _HAS_YEAR.search(text):
        return None
    default = datetime(1, 1, 1, tzinfo=UTC)
    try:
        readings = {
            parser.parse(text, default=default, dayfirst=day_first, tzinfos=_offset_only).astimezone(UTC)
            for day_first in _day_orders(text)
        }
    except (ValueError, ArithmeticError):
        return None
    date = readings.pop()
    return date if not readings and date.year in _YEARS else None


def _day_orders(text: str) -> list[bool]:
    opening = _YEAR_OR_DAY_FIRST.match(text)
    return [not opening[1]] if opening else [False, True]


def _offset_only(name: str | None, offset: int | None) -> int:
    """A zone's abbreviation is ambiguous, and dateutil would read it by this machine's own zone."""
    return offset or 0
