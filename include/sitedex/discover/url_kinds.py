"""Groups the links that a site's template makes alike for each of its pages."""

import re
from urllib.parse import unquote_plus

from sitedex import urls

_PART = re.compile(r"[^/?&;=]+(=?)")
_NUMBER = re.compile(r"\d+")
_REPEATS = re.compile(r"\*(?:/\*)+")


def kind_of(url: str, found_on: str) -> str:
    """The URL with 0 for each number, and * for each segment or value that the linking page's URL has too.

    On /wiki/Tides, a link to /index.php?title=Tides&view=source is of the kind /index.php?title=*&view=source.
    """
    own = {part[0] for part in _PART.finditer(_target(found_on))}
    shape = _PART.sub(lambda part: "*" if part[0] in own and not part[1] else part[0], _target(url))
    return urls.host_of(url) + _NUMBER.sub("0", _REPEATS.sub("*", shape))


def _target(url: str) -> str:
    return unquote_plus(url.removeprefix(urls.origin_of(url))).replace(" ", "_")
