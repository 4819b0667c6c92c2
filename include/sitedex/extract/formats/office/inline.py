"""Writes the text of a paragraph or a cell as HTML."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

# Unicode keeps U+FDD0 to U+FDEF for a program's own use. They are our markers, so a file's text must not bring any.
_SPECIAL = re.compile("[&<>\n\ufdd0-\ufdef]")
_REPLACEMENTS = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"}


class Look(NamedTuple):
    """The formatting that changes what a text means."""

    position: str = ""  # "sup" or "sub".
    is_struck: bool = False
    link: str = ""


PLAIN = Look()
POSITIONS = {"superscript": "sup", "subscript": "sub"}  # By their names in Office's files.

Run = tuple[str, Look]


def marked(text: str, look: Look = PLAIN) -> str:
    html = _SPECIAL.sub(lambda found: _REPLACEMENTS.get(found[0], ""), text)
    if look == PLAIN or not text.strip():
        return html
    if look.position:
        html = f"<{look.position}>{html}</{look.position}>"
    if look.is_struck:
        html = f"<del>{html}</del>"
    return html


def html_of(runs: Iterable[Run]) -> str:
    """Programs cut a text into runs anywhere, so neighbours that look alike are joined. Empty for a blank text."""
    parts = []
    for link, linked in groupby((run for run in runs if run[0]), lambda run: run[1].link):
        html = "".join(marked("".join(map(itemgetter(0), same)), look) for look, same in groupby(linked, itemgetter(1)))
        parts.append(f'<a href="{escape(link)}">{html}</a>' if link and html.strip() else html)
    html = "".join(parts).strip()
    return html if html.replace("<br>", "").strip() else ""
