"""The route /mcp. The SDK takes most of a second to import, so that waits for the first assistant."""

from functools import cached_property
from http import HTTPStatus

from anyio import to_thread
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from sitedex.serve.served_sites import ServedSites


class McpRoute:
    def __init__(self, served: ServedSites) -> None:
        self._served = served

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = await to_thread.run_sync(lambda: self._app)
        await app(scope, receive, send)

    @cached_property
    def _app(self) -> ASGIApp:
        try:
            from sitedex.serve.mcp_tools import application
        except ImportError:
            detail = "MCP needs an extra: run `pip install 'sitedex[serve]'`, and start the server again"
            return JSONResponse({"detail": detail}, HTTPStatus.NOT_IMPLEMENTED)
        return application(self._served)
