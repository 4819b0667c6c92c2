"""Removes syntax highlighting. It adds an element for each token, which makes a page several times slower to walk."""

import re

# A span stays if it may mean more than a colour: a line's number, an icon, or a class of a word processor's export.
_TOKEN = re.compile(rb'<span class="(?!ln|c\d)[a-z0-9]{1,3}">([^<]++)</span>')


def without_highlighting(html: bytes) -> bytes:
    return b"".join(_TOKEN.split(html))
