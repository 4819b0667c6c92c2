"""Checks shared by a run's first task and `sitedex doctor`. This module does not import Airflow."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from sitedex.config import Site
from sitedex.errors import UsageError
from sitedex.installation.packages import install_hint


def check_libmagic() -> None:
    try:
        import_module("magic")
    except (ImportError, OSError):
        raise UsageError(
            f"libmagic is missing: {install_hint('libmagic')}, or add libmagic1 to the image that runs the tasks"
        ) from None


def check_requirements(site: Site) -> None:
    """Checks what the site's settings need on this machine. A run without Airflow does this too."""
    check_transform(site)
    check_ocr(site)
    if site.renders:
        from sitedex.fetch.sources.browser.installation import check_installation

        check_installation()


def check_transform(site: Site) -> None:
    if site.transform:
        from sitedex.clean.transform import Transform

        with Transform(site) as transform:
            transform.check()


def check_ocr(site: Site) -> None:
    if site.ocr:
        from sitedex.extract.ocr.tesseract import check_installation

        check_installation(site.ocr)


def imported_callback(path: str) -> Callable[[Any], object]:
    try:
        callback: object = resolve_name(path)
    except (ImportError, AttributeError) as error:
        raise UsageError(
            f"on_failure: {path} cannot be imported ({error}): mend the name, or put its module on Python's path"
        ) from None
    if not callable(callback):
        raise UsageError(f"on_failure: {path} is not a function: name one that takes the task's context")
    return callback
