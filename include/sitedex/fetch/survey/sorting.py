"""Tells from a download's first bytes which survey it needs. Its real type is for the extract stage to say."""

import re

from sitedex.text import decode

_HEAD_BYTES = 2048
_PROLOG = r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+"
_LISTING_ROOT = re.compile(rf"{_PROLOG}<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]", re.DOTALL)
_BINARY_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xd8\xff", b"\x89PNG")


def is_listing(body: bytes) -> bool:
    return _LISTING_ROOT.match(_head(body)) is not None


def is_web_page(body: bytes, declared_type: str | None) -> bool:
    if body.startswith(_BINARY_SIGNATURES):
        return False
    return "html" in (declared_type or "").lower() or _head(body).lstrip().startswith("<")


def _head(body: bytes) -> str:
    return decode(body[:_HEAD_BYTES], "text/plain; charset=latin-1")  # Markup is ASCII, unless a BOM says otherwise.
