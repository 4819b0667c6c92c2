"""Runs the Tesseract program on one picture."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, NamedTuple

from sitedex.errors import UsageError
from sitedex.packages import conda_prefix, install_hint, tesseract_languages_hint
from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line
from sitedex.text.patterns import pattern

if TYPE_CHECKING:
    from PIL.Image import Image

# Confidences, from 0 to 100. Clean print gets over 90, and print that is upside down about 40.
_MIN_CONFIDENCE = 50  # Of a line. Below it, the line is more likely a texture or a drawing.
_MAYBE_TURNED = 65  # Of a page.
_FEWEST_WORDS_TO_TURN = 5
_WORD_LEVEL = "5"
_MAX_CAUSE_LENGTH = 100
_UNSPACED_LETTER = f"(?![\uac00-\ud7a3])[{pattern('unspaced_letters')}]"  # Korean does have spaces.
_FALSE_SPACE = re.compile(f"(?<={_UNSPACED_LETTER}) (?={_UNSPACED_LETTER})")


class _Word(NamedTuple):
    line: tuple[str, ...]
    confidence: float
    text: str


def find_program() -> str:
    if program := shutil.which("tesseract") or shutil.which("tesseract", path=conda_prefix() / "bin"):
        return program
    raise UsageError(f"ocr needs Tesseract: {install_hint('tesseract')}, or build the image with OCR_LANGUAGES")


class Tesseract:
    def __init__(self, languages: Sequence[str]) -> None:
        """Raises UsageError if the program or one of the languages is missing."""
        program = find_program()
        listing = subprocess.run([program, "--list-langs"], capture_output=True, text=True, errors="replace")
        installed = listing.stdout.splitlines()[1:]
        if missing := [language for language in languages if language not in installed]:
            raise UsageError(
                f"ocr: Tesseract lacks {', '.join(missing)}, and has {one_line(' '.join(installed), 200) or 'none'}: "
                f"{tesseract_languages_hint(missing)}, or build the image with OCR_LANGUAGES"
            )
        self._program, self._languages = program, "+".join(languages)

    def read(self, picture: "Image", timeout: float | None) -> str:
        """The lines of a grey picture. Raises Rejected if Tesseract fails, or takes too long."""
        deadline = timeout and time.monotonic() + timeout
        with TemporaryFile() as file:  # It has no name, so nothing is left behind if this process is killed.
            picture.save(file, "PPM")
            words = self._words(file, deadline)
            # Finding a page's orientation costs a third more, so it is done only where the first reading is poor.
            if len(words) >= _FEWEST_WORDS_TO_TURN and _confidence(words) < _MAYBE_TURNED:
                words = max(words, self._words(file, deadline, "--psm", "1"), key=_confidence)
        lines = (list(line) for _, line in groupby(words, key=lambda word: word.line))
        texts = (" ".join(word.text for word in line) for line in lines if _confidence(line) >= _MIN_CONFIDENCE)
        return _FALSE_SPACE.sub("", "\n".join(texts))

    def _words(self, file: IO[bytes], deadline: float | None, *options: str) -> list[_Word]:
        file.seek(0)
        path = f"/dev/fd/{file.fileno()}"
        try:
            done = subprocess.run(
                [self._program, path, "stdout", "-l", self._languages, *options, "-c", "tessedit_create_tsv=1"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                pass_fds=[file.fileno()],
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads spend more CPU than they save time.
                timeout=deadline and deadline - time.monotonic(),
            )
        except subprocess.TimeoutExpired:
            raise Rejected(Reason.PARSER_TIMEOUT) from None
        if done.returncode:
            cause = one_line(done.stderr, _MAX_CAUSE_LENGTH) or f"exit status {done.returncode}"
            raise Rejected(Reason.PARSER_CRASH, f"Tesseract: {cause}")
        # The columns: level; page, block, paragraph, line and word; the box; confidence; text.
        rows = (line.split("\t") for line in done.stdout.split("\n"))
        return [_Word(tuple(r[1:5]), float(r[10]), r[11]) for r in rows if r[0] == _WORD_LEVEL and r[11].strip()]


def _confidence(words: list[_Word]) -> float:
    return fmean(word.confidence for word in words) if words else 0
