"""OAuth 2 client credentials, as in RFC 6749, section 4.4."""

import math
import time
from dataclasses import replace
from typing import Annotated
from urllib.parse import quote_plus, urlencode

import msgspec

from sitedex.config import LoginSettings
from sitedex.fetch.http.session import Session
from sitedex.fetch.http.tickets import LoginFailed, Ticket
from sitedex.fetch.http.transport import Response
from sitedex.fetch.login.exchange import Exchange
from sitedex.inputs.logins import Login

_SHARE_OF_LIFETIME = 0.75  # The rest is for requests that are waiting for their turn.
# Section 5.2. Nothing else of an error's body is shown, because it may repeat the secret.
_ERRORS = (
    "invalid_request",
    "invalid_client",
    "invalid_grant",
    "unauthorized_client",
    "unsupported_grant_type",
    "invalid_scope",
)


class _TokenResponse(msgspec.Struct):
    access_token: Annotated[str, msgspec.Meta(pattern=r"^[!-~]+\Z")]
    token_type: str = "bearer"
    expires_in: float | None = None


def request_token(settings: LoginSettings, client: Login, session: Session) -> Ticket:
    fields = {"grant_type": "client_credentials", **settings.field_values}
    if settings.scope:
        fields["scope"] = " ".join(settings.scope)
    # Section 2.3.1: every server takes basic credentials, whose parts are form-encoded first.
    encoded = replace(client, user=quote_plus(client.user or ""), password=quote_plus(client.password or ""))
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json", **encoded.headers()}
    exchange = Exchange(session, settings.address)
    response = exchange.post(settings.address, headers, urlencode(fields).encode())
    if response is None:
        raise LoginFailed(f"token_url redirects to {exchange.place}; give the address of the token endpoint itself")
    if not response.succeeded:
        raise LoginFailed(f"{exchange.place} gave the Connection {client.conn_id!r} no token ({_cause(response)})")
    try:
        token = msgspec.json.decode(response.body, type=_TokenResponse, strict=False)
    except msgspec.DecodeError:
        raise LoginFailed(f"the answer of {exchange.place} is not JSON with an access_token") from None
    if token.token_type.lower() != "bearer":
        raise LoginFailed(f"the token of {exchange.place} is not a bearer token")
    lifetime = token.expires_in if token.expires_in and token.expires_in > 0 else math.inf
    return Ticket(
        headers={"Authorization": f"Bearer {token.access_token}"},
        renew_at=time.monotonic() + lifetime * _SHARE_OF_LIFETIME,
    )


def _cause(response: Response) -> str:
    errors = [error for error in _ERRORS if f'"{error}"'.encode() in response.body]
    return ", ".join([f"HTTP {response.status}", *errors])
