"""What sitedex reads from Airflow Connections."""

from base64 import b64encode

from airflow.providers.postgres.hooks.postgres import PostgresHook
from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo

from sitedex import environment
from sitedex.errors import UsageError

DATABASE_CONNECTION = "sitedex"


def database_url() -> str:
    """Never the private cluster: on a worker that would be a new, empty index on a disk that goes away."""
    if url := environment.database_url():
        return url
    hook = PostgresHook(postgres_conn_id=DATABASE_CONNECTION)
    try:
        address = hook.sqlalchemy_url.translate_connect_args(username="user", database="dbname")
    except AirflowNotFoundException:
        raise UsageError(
            f"no database is set: add the Airflow Connection {DATABASE_CONNECTION!r}, or set {environment.DATABASE_URL}"
        ) from None
    # The hook's own URL leaves out extras such as sslmode.
    keywords = {option.keyword.decode() for option in Conninfo.get_defaults()}
    extras = {name: value for name, value in hook.connection.extra_dejson.items() if name in keywords}
    return make_conninfo(**address | extras)


def connection_named(conn_id: str) -> Connection:
    try:
        connection: Connection = Connection.get(conn_id)
    except AirflowNotFoundException:
        raise UsageError(
            f"there is no Airflow Connection {conn_id!r}: add it, or set AIRFLOW_CONN_{conn_id.upper()}"
        ) from None
    return connection


def credential_headers(conn_id: str) -> dict[str, str]:
    """A login and a password give basic credentials; a password alone is a bearer token."""
    connection = connection_named(conn_id)
    password = connection.password or ""
    if connection.login:
        return {"Authorization": "Basic " + b64encode(f"{connection.login}:{password}".encode()).decode()}
    if not (password.strip() and password.isascii() and password.strip().isprintable()):
        raise UsageError(f"the Connection {conn_id!r} needs a login and a password, or a token as its password")
    return {"Authorization": f"Bearer {password.strip()}"}
