"""Who may ask: by the Host and Origin of a request, and by its token."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Self

from ada_url import URL
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from sitedex.errors import UsageError

_LOOPBACK = "localhost", "127.0.0.1", "[::1]"
_WITHOUT_TOKEN = "/", "/box.js", "/openapi.json"  # They hold nothing of the index.


@dataclass(frozen=True)
class Access:
    hosts: frozenset[str]
    origins: frozenset[str]
    token: str | None = field(repr=False)

    @classmethod
    def of(cls, host: str, origins: Iterable[str], token: str | None) -> Self:
        allowed = list(map(_parsed_origin, origins))
        own = f"[{host}]" if ":" in host else host
        hosts = {*_LOOPBACK, own.lower(), *(url.hostname for url in allowed)}
        return cls(frozenset(hosts), frozenset(url.origin for url in allowed), token)

    def refusal(self, path: str, headers: Headers) -> JSONResponse | None:
        """Checking the Host stops a stranger's page from reading this server under a name that leads to loopback."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host) not in self.hosts:
            return _forbidden("Host")
        if origin is not None and origin not in {*self.origins, f"http://{host}"}:
            return _forbidden("Origin")
        if self.token and path not in _WITHOUT_TOKEN:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode("latin-1"), self.token.encode()):
                detail = {"detail": "this server needs its bearer token"}
                return JSONResponse(detail, HTTPStatus.UNAUTHORIZED, {"WWW-Authenticate": "Bearer"})
        return None


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self.access.refusal(scope["path"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)


def _forbidden(header: str) -> JSONResponse:
    detail = f"this {header} is not allowed: give its address to `sitedex serve --allow-origin`"
    return JSONResponse({"detail": detail}, HTTPStatus.FORBIDDEN)


def _parsed_origin(text: str) -> URL:
    if "*" not in text and URL.can_parse(text) and (url := URL(text)).protocol in {"http:", "https:"}:
        return url
    raise UsageError(f"--allow-origin takes one website's address, such as https://example.org, not {text!r}")
