"""Writes the text of a paragraph or a cell as HTML."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sitedex.extract.formats.office.symbols import shown

# Unicode keeps U+FDD0 to U+FDEF for a program's own use. They are our markers, so a file's text must not bring any.
# A soft hyphen goes too.
_SPECIAL = re.compile("[&<>\n\xad\ufdd0-\ufdef]")
_REPLACEMENTS = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"}
_MIN_RISE, _MAX_SHIFTED_LENGTH = 4, 4


class Look(NamedTuple):
    """The formatting that changes what a text means."""

    position: str = ""  # "sup" or "sub".
    is_struck: bool = False
    link: str = ""
    font: str = ""  # Only one of symbols.
    size: float = 0  # In points. It may make a heading, as bold type may.
    is_bold: bool = False


PLAIN = Look()
POSITIONS = {"superscript": "sup", "subscript": "sub"}  # By their names in Office's files.

Run = tuple[str, Look]


def position_of(text: str, rise: int) -> str:
    """Of a text that is moved off its line by some half points. A longer one is only being lined up."""
    return "" if abs(rise) < _MIN_RISE or len(text.strip()) > _MAX_SHIFTED_LENGTH else "sup" if rise > 0 else "sub"


def marked(text: str, look: Look = PLAIN) -> str:
    html = shown(text, look.font) if look.font else text
    if _SPECIAL.search(html):
        html = _SPECIAL.sub(lambda found: _REPLACEMENTS.get(found[0], ""), html)
    if not text.strip():
        return html
    if look.position:
        html = f"<{look.position}>{html}</{look.position}>"
    if look.is_struck:
        html = f"<del>{html}</del>"
    return html


def html_of(runs: Iterable[Run]) -> str:
    """Programs cut a text into runs anywhere, so neighbours that look alike are joined. Empty for a blank text."""
    parts = []
    plain = ((shown(text, look.font), Look(look.position, look.is_struck, look.link)) for text, look in runs if text)
    for link, linked in groupby(plain, lambda run: run[1].link):
        html = "".join(marked("".join(map(itemgetter(0), same)), look) for look, same in groupby(linked, itemgetter(1)))
        parts.append(f'<a href="{escape(link)}">{html}</a>' if link and html.strip() else html)
    html = "".join(parts).strip()
    return html if html.replace("<br>", "").strip() else ""
