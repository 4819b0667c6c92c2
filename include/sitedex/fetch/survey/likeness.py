"""Tells that two URLs show the same page, although it echoes its address, the time or a request id."""

import re
from urllib.parse import unquote

from sitedex.digests import digest

_LONGEST_NOTICE = 20_000  # Characters. An error page or a notice is shorter, template included.
_VARIES = re.compile(r"[\d/]")
_PUNCTUATION = "\"'“”‘’«».,:;!?()[]"


def likenesses(text: str, url: str) -> list[str]:
    """A digest of the text's steady words, and then one that also leaves out the words of the URL's last segment."""
    if len(text) > _LONGEST_NOTICE:
        return [digest(text)]
    words = [word for word in text.split() if not _VARIES.search(word)]
    segment = unquote(url.partition("?")[0].rstrip("/").rpartition("/")[2])
    return [digest(words), digest([word for word in words if word.strip(_PUNCTUATION) != segment])] if words else []
