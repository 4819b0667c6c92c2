"""What a caller is told of a failure. The database's own message goes only to the log."""

import logging
from http import HTTPStatus

from psycopg.errors import InsufficientPrivilege, QueryCanceled
from sqlalchemy.exc import DBAPIError, OperationalError

from sitedex.errors import UsageError
from sitedex.serve.served_sites import NoSuchDocument

EXPECTED = UsageError, DBAPIError

log = logging.getLogger(__name__)


def explained(error: Exception) -> tuple[HTTPStatus, str]:
    """Any other error is a bug, and is raised again."""
    match error:
        case NoSuchDocument():
            return HTTPStatus.NOT_FOUND, str(error)
        case UsageError():
            return HTTPStatus.BAD_REQUEST, str(error)
        case DBAPIError(orig=QueryCanceled()):
            return HTTPStatus.GATEWAY_TIMEOUT, "the search took too long"
        case OperationalError() | DBAPIError(connection_invalidated=True) | DBAPIError(orig=InsufficientPrivilege()):
            log.error("The database failed: %s", str(error.orig).partition("\n")[0])
            return HTTPStatus.SERVICE_UNAVAILABLE, "the database is not available"
    raise error
