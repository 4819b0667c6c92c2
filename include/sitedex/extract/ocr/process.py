"""One Tesseract process, which reads picture after picture. Starting it costs a tenth as much as reading a page."""

import os
import selectors
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, NamedTuple

from sitedex.reasons import Reason, Rejected
from sitedex.text.encoding import one_line

if TYPE_CHECKING:
    from PIL.Image import Image

# It takes the names of pictures on standard input, and writes a table for each. The columns are: level; page, block,
# paragraph, line and word; the box; confidence; text.
_STREAMING = ("-c", "stream_filelist=1", "-c", "tessedit_create_tsv=1")
_PAGE_ROW, _WORD_LEVEL = b"\n1\t", "5"
# Nothing marks the end of a table, so each picture is followed by this blank one, whose table is one row.
_BLANK = b"P5 16 16 255\n" + b"\xff" * 256
_MAX_CAUSE_LENGTH = 100


class OcrWord(NamedTuple):
    line: tuple[str, ...]
    confidence: float
    text: str


class TesseractProcess:
    """It starts with the first picture, and again after a failure."""

    def __init__(self, program: str, options: Sequence[str]) -> None:
        self._command = [program, "stdin", "stdout", *options, *_STREAMING]
        self._resources = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None

    def words(self, picture: "Image", deadline: float | None) -> list[OcrWord]:
        """Raises Rejected if Tesseract fails, or passes the deadline."""
        process = self._process or self._start()
        assert process.stdin
        self._picture.seek(0)
        picture.save(self._picture, "PPM")
        self._picture.truncate()
        try:
            with suppress(BrokenPipeError):  # Its output then ends too.
                process.stdin.write(b"/dev/fd/%d\n/dev/fd/%d\n" % (self._picture.fileno(), self._blank.fileno()))
            tables = self._two_tables(process, deadline)
        except Rejected:
            self.close()
            raise
        rows = (line.split("\t") for line in tables.decode(errors="replace").split("\n"))
        return [OcrWord(tuple(r[1:5]), float(r[10]), r[11]) for r in rows if r[0] == _WORD_LEVEL and r[11].strip()]

    def close(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None
        self._resources.close()

    def _start(self) -> subprocess.Popen[bytes]:
        # These files have no names, so nothing is left behind if the parser process is killed.
        self._picture, self._blank, self._log = (self._temporary_file() for _ in range(3))
        self._blank.write(_BLANK)
        self._blank.flush()
        process = subprocess.Popen(
            self._command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            pass_fds=[self._picture.fileno(), self._blank.fileno()],
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads spend more CPU than they save time.
        )
        self._process = self._resources.enter_context(process)
        return process

    def _temporary_file(self) -> IO[bytes]:
        return self._resources.enter_context(TemporaryFile())

    def _two_tables(self, process: subprocess.Popen[bytes], deadline: float | None) -> bytes:
        assert process.stdout
        output = b"\n"
        with selectors.DefaultSelector() as selector:
            selector.register(process.stdout, selectors.EVENT_READ)
            while output.count(_PAGE_ROW) < 2 or not output.endswith(b"\n"):
                if not selector.select(deadline and deadline - time.monotonic()):
                    raise Rejected(Reason.PARSER_TIMEOUT)
                if not (chunk := process.stdout.read(1 << 20)):
                    raise Rejected(Reason.PARSER_CRASH, f"Tesseract: {self._cause(process.wait())}")
                output += chunk
        return output

    def _cause(self, status: int) -> str:
        self._log.seek(0)
        complaints = [line for line in self._log.read().decode(errors="replace").splitlines() if line.strip()]
        return one_line(complaints[-1], _MAX_CAUSE_LENGTH) if complaints and status > 0 else f"exit status {status}"
