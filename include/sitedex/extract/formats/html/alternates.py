"""The addresses of a page in other languages, from its hreflang links."""

import re

from selectolax.lexbor import LexborHTMLParser

from sitedex import urls

_LANGUAGE_TAG = re.compile(r"([a-z]{2})([-_].+)?")


def alternates(page: LexborHTMLParser, url: str, base: str) -> dict[str, str]:
    """One URL for each ISO 639-1 code: that of the bare code, as `en` beside `en-GB`, else its own, else the first."""
    choices: dict[str, list[tuple[bool, bool, int, str]]] = {}
    for position, link in enumerate(page.css('link[rel~="alternate" i][hreflang][href]')):
        tag = _LANGUAGE_TAG.fullmatch(link.attrs.sget("hreflang").strip().lower())
        target = urls.normalise(link.attrs.sget("href"), base)
        if tag and target and len(target) <= urls.MAX_URL_LENGTH:
            language = "no" if tag[1] == "nb" else tag[1]  # As the language of a text is named.
            choices.setdefault(language, []).append((bool(tag[2]), target != url, position, target))
    return {language: min(each)[-1] for language, each in choices.items()}
