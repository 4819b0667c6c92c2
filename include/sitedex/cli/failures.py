"""Turns the errors that a user can act on into one sentence and an exit status."""

import psycopg
from sqlalchemy.exc import DBAPIError

from sitedex.cli.console import complain
from sitedex.errors import UsageError
from sitedex.local.airflow.home import AirflowStopped
from sitedex.store.database import DatabaseUnreachable, first_line
from sitedex.store.state.workers import LeaseLost

FAILED = 1
WRONG_CALL = 2


class RunFailed(Exception):
    """A task failed after all its retries, and the crawled site was not the cause."""


def exit_status_after(error: Exception) -> int:
    """Any other error is a bug, and keeps its traceback."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    match cause:
        case UsageError() | DatabaseUnreachable():
            complain(cause)
            return WRONG_CALL
        case UnicodeEncodeError(reason="surrogates not allowed"):
            complain("an argument is not valid UTF-8")
            return WRONG_CALL
        case psycopg.errors.InsufficientPrivilege() | psycopg.errors.ReadOnlySqlTransaction():
            complain(f"the database refused: {first_line(cause)}")
            return WRONG_CALL
        case psycopg.OperationalError():
            complain(f"the database failed: {first_line(cause)}")
            return FAILED
        case RunFailed() | LeaseLost() | AirflowStopped():
            complain(cause)
            return FAILED
    raise error
