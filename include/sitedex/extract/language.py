"""Tells the language of a text."""

import re
import threading
from collections.abc import Callable
from functools import cache

from sitedex.sandbox.child import call_in_parent

_SAMPLE_LENGTH = 1000
_SURE = 0.6  # From this probability on, detection overrides the declared language, often a template's default.
_PLAUSIBLE = 0.15
_ONLY_ENGLISH = frozenset(["the", "and", "that", "this", "with", "which", "from", "you", "it", "its", "not", "can"])
_ENGLISH_SHARE = 0.09  # English prose has about an eighth of these, so a quotation in another text stays far below.
_FEWEST_WORDS = 40
_MOST_BYTES_FOR_A_LETTER = 1.03  # On average. More means a script other than Latin, perhaps without spaces.
_TAG = re.compile(r"\s*([a-z]{2})(?![a-z])")
_MACROLANGUAGES = {"nb": "no", "arz": "ar", "ary": "ar", "wuu": "zh", "yue": "zh"}

_loading = threading.Lock()


def language_of(text: str, declared: str | None) -> str | None:
    """An ISO 639-1 code, or None for a text too short to tell. `declared` is a tag such as en-GB."""
    sample = _sample(text)
    if _is_plainly_english(sample):
        return "en"
    tag = _TAG.match((declared or "").lower())
    hint = _MACROLANGUAGES.get(tag[1], tag[1]) if tag else None
    code, probability = call_in_parent(_likeliest, sample)
    is_long = len(text) >= _SAMPLE_LENGTH
    if probability >= _SURE or (not hint and (is_long or probability >= _PLAUSIBLE)):
        return code
    return hint


def _is_plainly_english(sample: str) -> bool:
    """The commonest case needs no model, which takes half a second to load and a millisecond for each text."""
    words = sample.lower().split()
    if len(words) < _FEWEST_WORDS or len(sample.encode()) > _MOST_BYTES_FOR_A_LETTER * len(sample):
        return False
    return sum(word in _ONLY_ENGLISH for word in words) >= _ENGLISH_SHARE * len(words)


def _sample(text: str) -> str:
    """The start and the middle, since a text may open with an abstract or a notice in another language."""
    if len(text) <= _SAMPLE_LENGTH:
        return text
    half, middle = _SAMPLE_LENGTH // 2, len(text) // 2
    return f"{text[: half // 2]} {text[middle - half // 2 : middle + half]}"


def _likeliest(sample: str) -> tuple[str, float]:
    with _loading:
        rank = _ranker()
    ranking = ((_MACROLANGUAGES.get(code, code), probability) for code, probability in rank(sample))
    return next(guess for guess in ranking if len(guess[0]) == 2)


@cache
def _ranker() -> Callable[[str], list[tuple[str, float]]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    rank: Callable[[str], list[tuple[str, float]]]
    rank = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True).rank
    return rank
