"""Reads positions on Earth."""

import re

Position = tuple[float, float]

_DEGREES = r"([-+]?\d+(?:[.,]\d+)?)\s*°?\s*([NSEW]?)"
_PAIR = re.compile(rf"{_DEGREES}(?:\s*[;,]\s*|\s+){_DEGREES}", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"[-+]?\d+,\d+")  # Ambiguous: one decimal number, or two whole ones.
_MAX_LENGTH = 100
_PLACES = 8  # A millimetre. Further digits are rounding errors from adding minutes and seconds.


def parse_position(text: str) -> Position | None:
    """Latitude and longitude from decimal degrees such as `51.5; -0.12` or `51,5 N 0,12 W`."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    pair = _PAIR.fullmatch(text) if len(text) <= _MAX_LENGTH and not _ONE_NUMBER.fullmatch(text) else None
    if pair is None or pair[2].upper() in ("E", "W") or pair[4].upper() in ("N", "S"):
        return None
    return possible_position(_signed(pair[1], pair[2]), _signed(pair[3], pair[4]))


def possible_position(latitude: float, longitude: float) -> Position | None:
    """None for a place off the globe, and for 0, 0, which software writes when it does not know."""
    on_the_globe = abs(latitude) <= 90 and abs(longitude) <= 180
    return (round(latitude, _PLACES), round(longitude, _PLACES)) if on_the_globe and (latitude or longitude) else None


def _signed(number: str, hemisphere: str) -> float:
    degrees = float(number.replace(",", "."))
    return -abs(degrees) if hemisphere.upper() in ("S", "W") else degrees
