"""Finds the Tesseract program, and turns what it reads in a picture into lines of text."""

import re
import shutil
import subprocess
import time
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import TYPE_CHECKING

from sitedex.errors import UsageError
from sitedex.extract.ocr.process import OcrWord, TesseractProcess
from sitedex.index.analysis.patterns import PATTERNS
from sitedex.installation.packages import conda_prefix, install_hint, tesseract_languages_hint
from sitedex.text.encoding import one_line

if TYPE_CHECKING:
    from PIL.Image import Image

# Confidences, from 0 to 100. Clean print gets over 90, and print that is upside down about 40.
_MIN_CONFIDENCE = 50  # Of a line. Below it, the line is more likely a texture or a drawing.
_MAYBE_TURNED = 65  # Of a page.
_FEWEST_WORDS_TO_TURN = 5
_UNSPACED_LETTER = f"(?![\uac00-\ud7a3])[{PATTERNS['unspaced_letters']}]"  # Korean does have spaces.
_FALSE_SPACE = re.compile(f"(?<={_UNSPACED_LETTER}) (?={_UNSPACED_LETTER})")


def check_installation(languages: Sequence[str]) -> None:
    """Raises UsageError if the program or one of the languages is missing."""
    listing = subprocess.run([find_program(), "--list-langs"], capture_output=True, text=True, errors="replace")
    installed = listing.stdout.splitlines()[1:]
    if missing := [language for language in languages if language not in installed]:
        raise UsageError(
            f"ocr: Tesseract lacks {', '.join(missing)}, and has {one_line(' '.join(installed), 200) or 'none'}: "
            f"{tesseract_languages_hint(missing)}, or build the image with OCR_LANGUAGES"
        )


def find_program() -> str:
    if program := shutil.which("tesseract") or shutil.which("tesseract", path=conda_prefix() / "bin"):
        return program
    raise UsageError(f"ocr needs Tesseract: {install_hint('tesseract')}, or build the image with OCR_LANGUAGES")


class Tesseract:
    def __init__(self, languages: Sequence[str]) -> None:
        program, options = find_program(), ["-l", "+".join(languages)]
        self._upright = TesseractProcess(program, options)
        self._turning = TesseractProcess(program, [*options, "--psm", "1"])

    def read(self, picture: "Image", timeout: float | None) -> str:
        """The lines of a grey picture. Raises Rejected if Tesseract fails, or takes too long."""
        deadline = timeout and time.monotonic() + timeout
        words = self._upright.words(picture, deadline)
        # Finding a page's orientation costs a third more, so it is done only where the first reading is poor.
        if len(words) >= _FEWEST_WORDS_TO_TURN and _confidence(words) < _MAYBE_TURNED:
            words = max(words, self._turning.words(picture, deadline), key=_confidence)
        lines = (list(line) for _, line in groupby(words, key=lambda word: word.line))
        texts = (" ".join(word.text for word in line) for line in lines if _confidence(line) >= _MIN_CONFIDENCE)
        return _FALSE_SPACE.sub("", "\n".join(texts))

    def close(self) -> None:
        self._upright.close()
        self._turning.close()


def _confidence(words: list[OcrWord]) -> float:
    return fmean(word.confidence for word in words) if words else 0
