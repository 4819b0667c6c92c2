"""An Airflow Connection, as the stages see it."""

from base64 import b64encode
from dataclasses import dataclass, field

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
