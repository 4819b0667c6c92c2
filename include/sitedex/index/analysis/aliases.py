"""Aliases: other ways to type a name that a document holds."""

import re
from itertools import pairwise
from unicodedata import normalize

from sitedex.index.analysis.patterns import PATTERNS

RUN = re.compile(PATTERNS["run_pattern"])
NAME = re.compile(PATTERNS["name_pattern"])
_SIGIL = re.compile(PATTERNS["sigil"])
_SHIFTED = re.compile("([{raised_signs}{lowered_signs}]+)".format_map(PATTERNS))
_MARK = re.compile(PATTERNS["mark_pattern"])
_PART = re.compile(PATTERNS["part_pattern"])
_SCOPE = re.compile(r"\.(?!\d)|::")
_MAX_LENGTH = 64  # Of a word.
_MOST_NUMBERS_IN_A_NAME = 2  # A word with more is a hash or an id, and is not split.


def spellings(piece: str, runs: list[str]) -> dict[str, str]:
    """Each alias as one word, with its spelling in the document."""
    found: dict[str, str] = {}
    if len(runs) > 1:
        names = {name: RUN.findall(name) for name in _names(piece.strip("-_("))}
        found |= {"".join(parts): name for name, parts in names.items() if _is_compound(parts)}
    for run in runs:
        if not (run.isalpha() and run[1:].islower()) and run.isascii() and len(run) <= _MAX_LENGTH:
            found |= {part: part for part in _parts(run)}
        elif not run.isascii() and len(run) <= _MAX_LENGTH and len(parts := _SHIFTED.split(run)) > 1:
            found |= {part: normalize("NFKC", part) for part in parts if part}
    return found


def marks(piece: str) -> list[str]:
    """The forms that are indexed with their punctuation: -m, __init__, now( and ->>."""
    return [mark.lower() for mark in _MARK.findall(piece) if len(mark) <= _MAX_LENGTH]


def chain_marks(chain: str, first_name: str) -> list[str]:
    """For $HOME/bin: $home, and the whole."""
    forms = [chain[0] + first_name, chain] if _SIGIL.match(chain) else [chain]
    return list(dict.fromkeys(form.rstrip("(").lower() for form in forms if len(form) <= _MAX_LENGTH))


def _names(name: str) -> list[str]:
    """For sys.float_info.max: itself, float_info and float_info.max."""
    segments = _SCOPE.split(name)
    shorter = [*segments, ".".join(segments[-2:])] if len(segments) > 1 else []
    return [each.strip("_") for each in [name, *shorter] if len(each) <= _MAX_LENGTH]


def _is_compound(runs: list[str]) -> bool:
    """False for 2024-03, whose digits must not be joined."""
    return any(not (before[-1].isdigit() and after[0].isdigit()) for before, after in pairwise(runs))


def _parts(run: str) -> list[str]:
    """Splits MarmaladeJar and utf8 into words. For v3.11.2, gives 3.11.2 and 3.11."""
    parts = _PART.findall(run)
    numbers = [part for part in parts if part[0].isdigit()]
    if len(numbers) > _MOST_NUMBERS_IN_A_NAME or "," in run:
        return []
    series = [number.rpartition(".")[0] for number in numbers if number.count(".") == 2]
    return [part for part in parts if len(parts) > 1 and (len(part) > 1 or part.isdigit())] + series
