"""Refuses a wrong value of a trigger form in one sentence.

Airflow checks a form with jsonschema, whose refusals quote the schema. But an error that the check of a `format` raises
is shown as it is. So each field names a format, and the plugin registers their checks. Every Airflow process loads
this module, so it imports little.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from airflow.sdk.exceptions import ParamValidationError
from jsonschema import FormatChecker

from sitedex.inputs.topics import MAX_BUDGET, MAX_TOPIC_LENGTH

MAX_LINES = 1000
MAX_DAYS = 36_500

# Elsewhere, a space may be part of a file's name, and a comma part of a query.
_SPACE_BETWEEN_URLS = re.compile(r"[,;]? (?=https?://|www\.)|(?<=/) ", re.IGNORECASE)
_COMMA_BETWEEN_URLS = re.compile(r"[,;](?=https?://)", re.IGNORECASE)


def addresses_in(lines: list[str] | None) -> list[str]:
    """A line may hold several."""
    parts = (part for line in lines or () for part in _SPACE_BETWEEN_URLS.split(" ".join(line.split())))
    return [url for part in parts for url in ([part] if "?" in part else _COMMA_BETWEEN_URLS.split(part)) if url]


def register_formats() -> None:
    for name, (kind, check) in _FORMATS.items():
        FormatChecker.checkers[name] = partial(_accepts, kind, check), ()


def _accepts(kind: Any, check: Callable[[Any], None], value: object) -> bool:
    try:
        check(msgspec.convert(value, kind | None))
    except (ValueError, msgspec.ValidationError) as error:
        raise ParamValidationError(str(error)) from None
    return True


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise ValueError(advice)


def _lines(lines: list[str] | None) -> None:
    _require(len(lines or ()) <= MAX_LINES, f"give {MAX_LINES:,} lines at most")


def _urls(lines: list[str] | None) -> None:
    """The start URLs of a command may be folders or buckets. From a form, `discover` refuses those."""
    from sitedex.inputs.buckets import names_a_store
    from sitedex.validators import web_url

    _lines(urls := addresses_in(lines))
    for url in urls:
        if not (url.startswith("file://") or names_a_store(url)):
            web_url(url)


def _start_urls(lines: list[str] | None) -> None:
    _require(addresses_in(lines), "give at least one URL")
    _urls(lines)


def _url(text: str | None) -> None:
    _urls([text or ""])


def _site(name: str | None) -> None:
    from sitedex.validators import checked_site_name

    checked_site_name(name or "")


def _topic(words: str | None) -> None:
    is_right = words and re.search(r"\w", words) and len(words) <= MAX_TOPIC_LENGTH
    _require(is_right, f"give one or more words, in at most {MAX_TOPIC_LENGTH} characters")


def _language(code: str | None) -> None:
    _require(not code or re.fullmatch("[A-Za-z]{2}", code), "give a code of two letters, such as de")


def _up_to(most: int, number: float | None) -> None:
    _require(number and 0 < number <= most, f"give a number above 0, and up to {most:,}")


# For each format, the type of its values and their check.
_FORMATS: dict[str, tuple[Any, Callable[[Any], None]]] = {
    "sitedex-lines": (list[str], _lines),
    "sitedex-urls": (list[str], _urls),
    "sitedex-start-urls": (list[str], _start_urls),
    "sitedex-url": (str, _url),
    "sitedex-site": (str, _site),
    "sitedex-topic": (str, _topic),
    "sitedex-language": (str, _language),
    "sitedex-count": (int, partial(_up_to, MAX_BUDGET)),
    "sitedex-minutes": (float, partial(_up_to, MAX_BUDGET)),
    "sitedex-days": (int, partial(_up_to, MAX_DAYS)),
}
