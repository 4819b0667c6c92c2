"""Judges from a page alone whether it is a "not found" page, for a link that is only checked."""

import re
from enum import Enum, auto

from sitedex.fetch.scan.block_pages import MOST_WORDS

_LONGEST_NOTICE = 60  # Words.
_PHRASE = (
    r"(?:(?:the|this|that) )?(?:page |file |article |product )?not found"
    r"|(?:(?:the|this|that) )?page (?:does(?: not|n['’]t) exist|(?:cannot|can['’]t|could(?: not|n['’]t)) be found)"
    r"|(?:seite )?nicht gefunden|page (?:introuvable|non trouvée)|p[aá]gina (?:no|não) encontrada|pagina non trovata"
    r"|pagina niet gevonden|страница не найдена|ページが見つかりません|页面不存在|页面未找到"
)
_HEADLINE = re.compile(rf"\W*(?:(?:oops|sorry|error|404)\W+)*(?:{_PHRASE})(?:\W+(?:error|404))*\W*", re.IGNORECASE)
_MENTION = re.compile(
    rf"\b404\b|{_PHRASE}|no such page|(?:cannot|can['’]t|could(?: not|n['’]t)) (?:find|be found)"
    r"|does(?: not|n['’]t) exist|no longer (?:exists|available)",
    re.IGNORECASE,
)
_BETWEEN_PARTS = re.compile(r" [-–—|·»] ")  # Of a title, which often has the site's name too.


class NotFound(Enum):
    NO = auto()
    MAYBE = auto()  # It is one if its host shows the same for a made-up URL.
    YES = auto()


def not_found_verdict(headlines: list[str], text: str, words: int, *, has_scripts: bool) -> NotFound:
    """An app sends one page for every URL, and its scripts fill it. So that page must also speak of a missing one."""
    parts = [part for headline in headlines for part in _BETWEEN_PARTS.split(headline)]
    if words < _LONGEST_NOTICE and any(map(_HEADLINE.fullmatch, parts)):
        return NotFound.YES
    speaks_of_it = any(map(_MENTION.search, [*headlines, text] if words <= MOST_WORDS else headlines))
    return NotFound.MAYBE if speaks_of_it or not has_scripts else NotFound.NO
