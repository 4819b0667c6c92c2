"""Tells that two URLs show the same thing, although it echoes its address, the time or a request id."""

import re
from urllib.parse import unquote

from sitedex.digests import digest

_LONGEST_NOTICE = 20_000  # Characters. An error page or a notice is shorter, template included.
_VARIES = re.compile(r"[\d/]")
_PUNCTUATION = "\"'“”‘’«».,:;!?()[]"


def likeness_of(text: str, ignoring: str | None = None) -> str | None:
    """A digest of the text's steady words, or None if it has none."""
    if len(text) > _LONGEST_NOTICE:
        return digest(text)
    words = [word for word in text.split() if word.isalpha() or not _VARIES.search(word)]
    if ignoring:
        words = [word for word in words if word.strip(_PUNCTUATION) != ignoring]
    return digest(words) if words else None


def likenesses(text: str, url: str) -> list[str]:
    """Its likeness, and then one that also leaves out the URL's last segment."""
    segment = unquote(url.partition("?")[0].rstrip("/").rpartition("/")[2])
    without_segment = likeness_of(text, ignoring=segment) if segment in text else None
    return list(filter(None, [likeness_of(text), without_segment]))
