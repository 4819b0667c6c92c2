"""Writes the .env of docker-compose.yaml into the current folder. Needs only the standard library."""

import base64
import os
import secrets
import socket
import sys

PASSWORDS = ("POSTGRES_PASSWORD", "AIRFLOW_DB_PASSWORD", "SITEDEX_DB_PASSWORD", "REDIS_PASSWORD", "ADMIN_PASSWORD")
HS512_KEYS = ("JWT_SECRET", "API_SECRET_KEY")


def free_port(first: int) -> int:
    for port in range(first, 65536):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port
    sys.exit(f"no port from {first} up is free")


def main() -> None:
    settings = {
        # In hex, which needs no quoting in a URL and is never taken for an option.
        **{name: secrets.token_hex(24) for name in PASSWORDS},
        **{name: secrets.token_hex(64) for name in HS512_KEYS},
        "FERNET_KEY": base64.urlsafe_b64encode(secrets.token_bytes(32)).decode(),
        "AIRFLOW_PORT": free_port(8080),
        "POSTGRES_PORT": free_port(15432),  # Far from 5432, as the host's own PostgreSQL may only be stopped.
    }
    try:
        descriptor = os.open(".env", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        sys.exit(".env exists, and is left as it is: new secrets would lock you out of the databases")
    with os.fdopen(descriptor, "w") as file:
        file.writelines(f"{name}={value}\n" for name, value in settings.items())
    print(f"Wrote .env. The UI will be at http://127.0.0.1:{settings['AIRFLOW_PORT']}")
    print(f"The index will be at 127.0.0.1:{settings['POSTGRES_PORT']}")


if __name__ == "__main__":
    main()
