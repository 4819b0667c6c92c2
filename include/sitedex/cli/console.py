"""Where output goes: results to standard output, everything else to standard error."""

import logging
import re
import sys

import msgspec
from rich.console import Console
from rich.text import Text

results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

STATUS_STYLES = {
    "succeeded": "green",
    "passed": "green",
    "indexed": "green",
    "loaded": "green",
    "running": "cyan",
    "queued": "cyan",
    "idle": "yellow",
    "retry": "yellow",
    "held": "yellow",
    "warning": "yellow",
    "skipped": "yellow",
    "failed": "red",
    "gone": "red",
    "removed": "red",
}

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def plain(text: str | None) -> str:
    """Crawled text without control characters, which a terminal would interpret."""
    return _CONTROL.sub(" ", text or "")


def status_text(status: str) -> Text:
    return Text(status, STATUS_STYLES.get(status, ""))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def complain(error: object) -> None:
    messages.print(Text.assemble(("error: ", "bold red"), plain(str(error))))


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        messages.print(plain(record.getMessage()), style="dim" if record.levelno < logging.ERROR else "yellow")
        if record.exc_info and self.level <= logging.INFO:
            messages.print_exception()


def set_verbosity(verbose: int, *, quiet: bool) -> None:
    handler = _Handler(logging.CRITICAL if quiet else logging.INFO if verbose else logging.WARNING)
    logger = logging.getLogger("sitedex")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)
    logging.getLogger().addHandler(logging.NullHandler())  # Else Python prints the warnings of libraries.
