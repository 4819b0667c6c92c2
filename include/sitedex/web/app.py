"""The FastAPI app. Every route needs a logged-in user, and every error is shown as a page."""

import logging
from collections.abc import Callable

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DataError, DBAPIError
from starlette.exceptions import HTTPException

from sitedex.errors import UsageError
from sitedex.store.database import DatabaseUnreachable, first_line
from sitedex.web import crawls, lineage, reports, search, sites
from sitedex.web.rendering import render
from sitedex.web.viewer import Viewer, current_viewer

_FAILURES = (HTTPException, RequestValidationError, UsageError, DatabaseUnreachable, DBAPIError)

log = logging.getLogger(__name__)


def build_app(viewer: Callable[..., Viewer], airflow_root: str) -> FastAPI:
    """`viewer` is a FastAPI dependency, which refuses users who are not logged in."""
    app = FastAPI(openapi_url=None, dependencies=[Depends(current_viewer)])
    app.dependency_overrides[current_viewer] = viewer
    app.state.airflow_root = airflow_root
    for pages in (sites, crawls, lineage, search, reports):
        app.include_router(pages.router)
    for failure in _FAILURES:
        app.add_exception_handler(failure, _failure_page)
    return app


def _failure_page(request: Request, error: Exception) -> Response:
    status, heading, cause = _describe(error)
    return render(request, "failure.html", status=status, heading=heading, cause=cause)


def _describe(error: Exception) -> tuple[int, str, str]:
    match error:
        case HTTPException(status_code=401 | 403):
            return error.status_code, "Log in to Airflow first", "These pages use Airflow's own login."
        case HTTPException():
            return error.status_code, "There is no such page", error.detail
        case RequestValidationError():
            first = error.errors()[0]
            return 400, "That request cannot be read", f"{first['loc'][-1]}: {first['msg']}."
        case DataError():
            return 400, "That request cannot be read", first_line(error.orig)
        case UsageError():
            return 503, "sitedex is not set up", str(error)
        case _:  # The error may name hosts and roles, so it goes only to the log.
            log.error("the index database failed: %s", first_line(error))
            return 503, "The index database does not answer", "The API server's log has the cause. Try again shortly."
