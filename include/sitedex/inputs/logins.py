"""An Airflow Connection, as the stages see it."""

import json
import os
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from sitedex.errors import UsageError


@dataclass(frozen=True)
class Login:
    conn_id: str
    address: str | None = None
    user: str | None = None
    password: str | None = field(default=None, repr=False)

    def headers(self) -> dict[str, str]:
        """A login and a password give basic credentials; a password alone is a bearer token."""
        if self.user:
            return {"Authorization": "Basic " + b64encode(f"{self.user}:{self.password or ''}".encode()).decode()}
        return {"Authorization": f"Bearer {self.token()}"}

    def token(self) -> str:
        token = (self.password or "").strip()
        if not (token and token.isascii() and token.isprintable()):
            raise UsageError(
                f"the Connection {self.conn_id!r} needs a login and a password, or a token as its password"
            )
        return token


def login_from_environment(conn_id: str) -> Login:
    """For an app, which has no Airflow: the Connection's variable, in either of Airflow's forms, a URI or JSON."""
    variable = f"AIRFLOW_CONN_{conn_id.upper()}"
    text = os.environ.get(variable, "").strip()
    if not text:
        raise UsageError(f"the Connection {conn_id!r} is needed here too: set {variable}")
    try:
        if text.startswith("{"):
            connection = json.loads(text)
            return Login(conn_id, user=connection.get("login"), password=connection.get("password"))
        uri = urlsplit(text)
    except ValueError:
        raise UsageError(f"{variable} is neither a URI nor JSON") from None
    return Login(conn_id, user=unquote(uri.username or ""), password=unquote(uri.password or ""))
