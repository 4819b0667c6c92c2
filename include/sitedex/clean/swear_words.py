"""Swear words: glin-profanity's list for the language, amended by swear_words.toml and by the site's settings."""

import json
import tomllib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from sitedex.clean.masking import comparable
from sitedex.config import CleanSettings
from sitedex.index.analysis.verdicts import Judge, Verdict


def rule(settings: CleanSettings, language: str) -> Judge:
    banned = entries(settings, language)
    return lambda word: Verdict.BANNED if comparable(word.text) in banned else Verdict.KEEP


def entries(settings: CleanSettings, language: str) -> set[str]:
    """The words and phrases to mask."""
    if not settings.swear_words:
        return set()
    extra, kept = set(map(comparable, settings.extra_swear_words)), set(map(comparable, settings.keep_words))
    return set(_listed(language) | extra) - kept - {""}


@cache
def _listed(language: str) -> frozenset[str]:
    amendments = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    code = "no" if language in ("nb", "nn") else language
    if code not in amendments:
        return frozenset()
    amendment = amendments[code]
    # Importing the package would cost more than cleaning a small site.
    path = distribution("glin-profanity").locate_file(f"glin_profanity/data/dictionaries/{amendment['list']}.json")
    listed = [*json.loads(Path(str(path)).read_bytes())["words"], *amendment.get("missing", "").split(",")]
    return frozenset(map(comparable, listed)) - set(map(comparable, amendment.get("ordinary", "").split(",")))
