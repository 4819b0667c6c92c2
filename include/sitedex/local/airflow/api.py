"""The REST API of the Airflow that `sitedex up` runs, and the login to it."""

import json
import secrets
from pathlib import Path
from typing import Any

import requests

from sitedex.local.airflow.home import airflow_folder

USER = "admin"
_TIMEOUT_SECONDS = 60
_PROBE_SECONDS = 5


def passwords_file() -> Path:
    """The file of passwords, in the format of Airflow's simple auth manager."""
    return airflow_folder() / "passwords.json"


def password() -> str:
    """Generated on first use."""
    path = passwords_file()
    if not path.exists():
        draft = path.with_suffix(".draft")
        draft.touch(mode=0o600)
        draft.write_text(json.dumps({USER: secrets.token_urlsafe(16)}))
        draft.rename(path)
    return str(json.loads(path.read_text())[USER])


class AirflowApi:
    """Its methods raise the exceptions of `requests`."""

    def __init__(self, address: str) -> None:
        self.address = address
        self._session = requests.Session()
        self._session.trust_env = False  # Keeps the password away from any proxy.

    def answers(self) -> bool:
        """Whether the API that tasks report to is up. Never raises, and waits only briefly."""
        try:
            return self._session.get(f"{self.address}/execution/health", timeout=_PROBE_SECONDS).ok
        except requests.RequestException:
            return False

    def call(self, method: str, path: str, body: object = None) -> Any:
        response = self._send(method, f"api/v2/{path}", body)
        if response.status_code in (401, 403):  # No token yet, or it expired during a long crawl.
            login = self._send("POST", "auth/token", {"username": USER, "password": password()})
            login.raise_for_status()
            self._session.headers["Authorization"] = f"Bearer {login.json()['access_token']}"
            response = self._send(method, f"api/v2/{path}", body)
        response.raise_for_status()
        return response.json()

    def _send(self, method: str, path: str, body: object) -> requests.Response:
        headers = {"Accept": "application/json"}
        return self._session.request(
            method, f"{self.address}/{path}", json=body, headers=headers, timeout=_TIMEOUT_SECONDS
        )
