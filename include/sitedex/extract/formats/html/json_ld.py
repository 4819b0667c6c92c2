"""The objects that a page describes in JSON-LD."""

import json
import re
from typing import Any

from selectolax.lexbor import LexborHTMLParser

Thing = dict[str, Any]

# Pages wrap the JSON in CDATA marks or a comment, or put a semicolon after it.
_START = re.compile(r"(?<!CDATA)\[\s*\{|\{")
_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)  # 4.50 must not become 4.5.


def things_in(page: LexborHTMLParser) -> list[Thing]:
    return [thing for script in page.css('script[type="application/ld+json" i]') for thing in _things(script.text())]


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def objects(value: Any) -> list[Thing]:
    return [item for item in listed(value) if isinstance(item, dict)]


def _things(script: str) -> list[Thing]:
    start = _START.search(script)
    try:
        tops = objects(_DECODER.raw_decode(script, start.start())[0]) if start else []
    except (ValueError, RecursionError):
        return []
    return tops + [thing for top in tops for key in ("@graph", "mainEntity") for thing in objects(top.get(key))]
