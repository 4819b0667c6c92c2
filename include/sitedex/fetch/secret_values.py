"""Finds secrets in URLs by their values, whatever their keys: the crawl's own cookies, and a page's own tokens."""

import re
from collections.abc import Collection, Iterable
from itertools import islice
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser

from sitedex.actions import TOKEN_STAND_IN, is_anti_forgery_key
from sitedex.urls import is_random_token

_SESSION_NAME = re.compile(r"sess|sid\b|auth|token|login|jwt", re.IGNORECASE)
_SHORTEST_SECRET = 8
_MOST_TOKENS = 20  # Of one page. Each costs a pass over its body.
_AMPERSAND = r"&(?:amp;|#0*38;)?"


def cookies_in(header: str) -> list[tuple[str, str]]:
    return [(name.strip(), value) for name, _, value in (pair.partition("=") for pair in header.split(";")) if value]


def may_be_a_session(name: str, value: str) -> bool:
    """False for a cookie that holds a choice, such as a language or a consent."""
    return bool(_SESSION_NAME.search(name)) or is_random_token(value)


def secret_cookies(cookies: Iterable[tuple[str, str]], url: str) -> dict[str, str]:
    """Their names, by their values. A random value that the requested URL has too may be the id of that page."""
    return {
        value: name
        for name, quoted in cookies
        if _is_hard_to_guess(value := quoted.strip('" '))
        and (_SESSION_NAME.search(name) or (is_random_token(value) and value not in url))
    }


def tokens_of(page: LexborHTMLParser, cookies: dict[str, str]) -> list[str]:
    """The anti-forgery tokens in a page's cookies, meta tags and hidden fields."""
    fields = (node.attributes for node in page.css('meta[name][content], input[type="hidden" i][name]'))
    named = [*cookies.items(), *((each.get("value") or each.get("content") or "", each["name"]) for each in fields)]
    tokens = (value for value, name in named if _names_a_token(name or "") and _is_hard_to_guess(value))
    return list(islice(dict.fromkeys(tokens), _MOST_TOKENS))


def without_values(text: str, session_ids: Iterable[str], tokens: Iterable[str] = ()) -> str:
    """In the text's URLs, a session id goes with its key. A token gets a stand-in, so its URL is known as an action."""
    for token in _spellings_in(text, tokens):
        text = re.sub(token, _stand_in, text)
    for value in _spellings_in(text, session_ids):
        pair = rf"[\w.-]{{1,50}}={value}"
        text = re.sub(rf"\?{pair}(?:{_AMPERSAND}|;)", "?", text)
        text = re.sub(rf"(?:{_AMPERSAND}|[?;]){pair}", "", text)
        text = re.sub(rf"(=|%3D){value}", r"\1", text)  # In a URL that is itself a value.
    return text


def without_values_in_body(body: bytes, session_ids: Collection[str], tokens: Collection[str] = ()) -> bytes:
    """Latin-1 keeps every other byte as it is."""
    if not (session_ids or tokens):
        return body
    return without_values(body.decode("latin-1"), session_ids, tokens).encode("latin-1")


def values_in(body: bytes, cookies: dict[str, str]) -> dict[str, str]:
    """The cookies that the body has already. A parser's process gets no others."""
    return {value: name for value, name in cookies.items() if any(each.encode() in body for each in _spellings(value))}


def _spellings(value: str) -> set[str]:
    escaped = quote(unquote(value), safe="")
    return {value, unquote(value), escaped, quote(escaped)}


def _spellings_in(text: str, values: Iterable[str]) -> list[str]:
    """Patterns for those spellings of the values that the text has."""
    spellings = {each for value in values for each in _spellings(value)}
    return [rf"{re.escape(each)}(?![\w-])" for each in sorted(spellings) if each in text]


def _stand_in(token: re.Match[str]) -> str:
    """What stands before it is tested here, since a pattern that starts with the token is found far more quickly."""
    return TOKEN_STAND_IN if token.string.endswith(("=", "%3D", "/"), 0, token.start()) else token[0]


def _names_a_token(name: str) -> bool:
    return name == "token" or is_anti_forgery_key(name)


def _is_hard_to_guess(value: str) -> bool:
    """Not `authenticity_token`, which Rails has in a meta tag as the name of its field."""
    is_mixed = any(map(str.isdigit, value)) and not value.isdigit()
    return len(value) >= _SHORTEST_SECRET and value.isascii() and (is_mixed or is_random_token(value))
