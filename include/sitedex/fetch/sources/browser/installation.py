"""Finds Playwright and Chromium. This module imports neither."""

import shutil
from importlib.util import find_spec

from sitedex.errors import UsageError

# The headless shell comes first, because it needs about a third less CPU for a page.
_PROGRAMS = ("chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium() -> str | None:
    """None leaves it to Playwright, which may have downloaded its own."""
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def check_installation() -> None:
    """Raises UsageError if something is missing. It starts a browser only if there is none on PATH."""
    if not (find_spec("playwright") and find_chromium()):
        try_chromium()


def try_chromium() -> str:
    """Starts a browser and describes it, or raises UsageError."""
    if not find_spec("playwright"):
        raise UsageError("render needs Playwright: run `pip install 'sitedex[browser]'`, or add that to the image")
    from sitedex.fetch.sources.browser.chromium import describe

    return describe(find_chromium())
