"""Fingerprints that are equal for pages which differ only in an echoed URL, a time or a request id."""

import re
from urllib.parse import unquote

from sitedex.digests import digest
from sitedex.index.analysis.patterns import PATTERNS

_LONGEST_NOTICE = 20_000  # Characters. An error page or a notice is shorter, template included.
_VARIES = re.compile(r"[\d/]")
_PUNCTUATION = "\"'“”‘’«».,:;!?()[]。，、：；！？（）「」『』《》【】"
_UNSPACED_RUN = re.compile(f"[{PATTERNS['unspaced_letters']}]+")


def fingerprint_of(text: str) -> str | None:
    """A digest of the words that have no digit or slash, or None if there are none."""
    return digest(text) if len(text) > _LONGEST_NOTICE else _digest_of(_steady_words(text))


def fingerprints(text: str, url: str) -> list[str]:
    """The text's fingerprint, and a second one without the URL's last segment, if the text repeats that."""
    path = unquote("/" + url.partition("?")[0].split("/", 3)[-1])
    segment = path.rstrip("/").rpartition("/")[2]
    if _UNSPACED_RUN.search(path):
        text = text.replace(path, "/")
    if len(text) > _LONGEST_NOTICE:
        return [digest(text)]
    words = _steady_words(text)
    if segment not in text:
        without_segment = None
    elif _UNSPACED_RUN.search(segment):
        without_segment = fingerprint_of(text.replace(segment, "/"))
    else:
        without_segment = _digest_of([word for word in words if not segment or word.strip(_PUNCTUATION) != segment])
    return list(filter(None, [_digest_of(words), without_segment]))


def _steady_words(text: str) -> list[str]:
    if not text.isascii():  # Otherwise one digit would drop a whole Chinese sentence.
        text = _UNSPACED_RUN.sub(r" \g<0> ", text)
    return [word for word in text.split() if word.isalpha() or not _VARIES.search(word)]


def _digest_of(words: list[str]) -> str | None:
    return digest(words) if words else None
