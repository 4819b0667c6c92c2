"""Removes syntax highlighting. It adds an element for each token, which makes a page several times slower to walk."""

import re

_TOKEN = re.compile(rb'<span class="[a-z0-9]{1,3}">([^<]*+)</span>')


def without_highlighting(html: bytes) -> bytes:
    return b"".join(_TOKEN.split(html))
