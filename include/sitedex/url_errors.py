"""One bad URL never fails a task."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from sqlalchemy.exc import InterfaceError, OperationalError

from sitedex.errors import UsageError
from sitedex.reasons import Reason, Rejected
from sitedex.store.state.workers import LeaseLost

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def catch_url_errors(url: str, work: Callable[[], Result]) -> Result | Rejected:
    """The work's result, or why it failed. Errors that the URL did not cause are raised, and fail the task."""
    try:
        return work()
    except Rejected as rejection:
        return rejection
    except (CancelledError, LeaseLost, UsageError, OperationalError, InterfaceError):
        raise
    except Exception as error:
        log.exception("unexpected error on %s", url)
        return Rejected(Reason.INTERNAL_ERROR, type(error).__name__)
