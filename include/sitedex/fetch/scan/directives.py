"""The directives of <meta name="robots"> and X-Robots-Tag."""

import re
from collections.abc import Iterable

_WITH_A_VALUE = re.compile(r"(?:unavailable_after|max-snippet|max-image-preview|max-video-preview)\s*:\s*[^\s,;]*")
_AGENT = re.compile(r"\s*([a-z][\w-]*)\s*:(.*)", re.DOTALL)


def directives_in(lines: Iterable[str], robots_name: str) -> set[str]:
    """The directives for all crawlers or for this one. A name such as `otherbot:` applies to the rest of its line."""
    found: set[str] = set()
    for line in lines:
        applies = True
        for part in _WITH_A_VALUE.sub("", line.lower()).split(","):
            if named := _AGENT.fullmatch(part):
                applies, part = named[1] == robots_name, named[2]
            if applies:
                found.update(part.replace(";", " ").split())
    return found | {"noindex", "nofollow"} if "none" in found else found
