"""Joins the routes into one application, and runs it."""

import logging
import socket
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version

import uvicorn
from anyio import to_thread
from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse

from sitedex.errors import UsageError
from sitedex.serve import api, failures, pages
from sitedex.serve.access import Access, Guard
from sitedex.serve.mcp_route import McpRoute
from sitedex.serve.served_sites import ServedSites, search_log

THREADS = 8  # Each has a connection to the database. Further requests wait their turn.
STATEMENT_SECONDS = 5
_MAX_HEAD_BYTES = 128 * 1024  # Room for a long vector in the URL.

log = logging.getLogger(__name__)


def _application(served: ServedSites, access: Access) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from another host.
    app = FastAPI(
        title="sitedex",
        version=version("sitedex"),
        servers=[{"url": "."}],  # Beside openapi.json, since a proxy may put the server under a path.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_with_few_threads,
        exception_handlers=dict.fromkeys(failures.EXPECTED, _failure),
    )
    app.include_router(api.routes(served))
    app.include_router(pages.routes(served), include_in_schema=False)
    app.router.add_route("/mcp", McpRoute(served), methods=["POST"])  # type: ignore[arg-type]
    app.add_middleware(Guard, access)
    app.add_middleware(
        CORSMiddleware, allow_origins=sorted(access.origins), allow_methods=["GET", "POST"], allow_headers=["*"]
    )
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UsageError(f"cannot listen on {host}, port {port}: {str(error.strerror).partition(' (')[0]}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(served: ServedSites, access: Access, listener: socket.socket) -> None:
    threading.Thread(target=_warn_of_empty_sites, args=[served], daemon=True).start()  # A large site takes a while.
    search_log.handlers, search_log.propagate = [logging.StreamHandler(sys.stdout)], False
    search_log.setLevel(logging.INFO)
    config = uvicorn.Config(
        _application(served, access),
        http="h11",  # httptools is quicker, but takes headers of any size.
        h11_max_incomplete_event_size=_MAX_HEAD_BYTES,
        ws="none",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        headers=[("X-Content-Type-Options", "nosniff")],
        timeout_graceful_shutdown=STATEMENT_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _warn_of_empty_sites(served: ServedSites) -> None:
    with suppress(*failures.EXPECTED):
        for name in served.without_documents():
            log.warning("The site %r has no documents that this role may read.", name)


@asynccontextmanager
async def _with_few_threads(_: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = THREADS
    yield


async def _failure(_: Request, error: Exception) -> JSONResponse:
    status, detail = failures.explained(error)
    return JSONResponse({"detail": detail}, status)
