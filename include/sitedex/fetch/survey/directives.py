"""The directives of <meta name="robots"> and X-Robots-Tag."""

import re

_TAKE_A_VALUE = {"unavailable_after", "max-snippet", "max-image-preview", "max-video-preview"}
_AGENT = re.compile(r"\s*([a-z][\w-]*)\s*:(.*)", re.DOTALL)


def directives_in(text: str, robots_name: str) -> set[str]:
    """Those meant for everyone or for this crawler. `otherbot: noindex, nofollow` is meant for neither."""
    found: set[str] = set()
    applies = True
    for part in text.lower().split(","):
        if named := _AGENT.fullmatch(part):
            if named[1] in _TAKE_A_VALUE:
                continue
            applies, part = named[1] == robots_name, named[2]
        if applies:
            found.update(part.replace(";", " ").split())
    return found | {"noindex", "nofollow"} if "none" in found else found
