"""Removes syntax highlighting. It adds an element for each token, which makes a page several times slower to walk."""

import re

_TOKEN = re.compile(r'<span class="[a-z0-9]{1,3}">([^<]*+)</span>')


def without_highlighting(html: str) -> str:
    return "".join(_TOKEN.split(html))
