"""What sitedex reads from Airflow Connections."""

from typing import Any
from urllib.parse import urlsplit

from airflow.providers.postgres.hooks.postgres import PostgresHook
from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo

from sitedex.errors import UsageError
from sitedex.inputs import environment
from sitedex.inputs.buckets import STORE_KINDS
from sitedex.inputs.logins import Login

DATABASE_CONNECTION = "sitedex"


def database_url() -> str:
    """Never falls back to the private cluster. On a worker, that would be an empty index on a temporary disk."""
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


def login_for(conn_id: str) -> Login:
    connection = _connection(conn_id)
    return Login(conn_id, _address(connection), connection.login, connection.password)


def filesystem_for(scheme: str, conn_id: str | None) -> Any:
    """The one that ObjectStoragePath would use. Without a Connection, it has the credentials of the machine."""
    from airflow.sdk.io import get_fs, has_fs

    if conn_id:
        _connection(conn_id)  # Amazon's provider would replace a missing one with the machine's credentials.
    try:
        if has_fs(scheme):
            return get_fs(scheme, conn_id)
    except ImportError:
        pass  # The provider is installed without its filesystem.
    except Exception as error:  # noqa: BLE001 - the message of any of them may quote a key.
        given = f"the Connection {conn_id!r}" if conn_id else "this machine's credentials"
        raise UsageError(
            f"{scheme}:// cannot be opened with {given} ({type(error).__name__}): "
            "set conn_id to a Connection for that store, and check its type and fields"
        ) from None
    kind = STORE_KINDS[scheme]
    raise UsageError(
        f"{scheme}:// needs {kind.provider}: run `pip install 'sitedex[{kind.extra}]'`, or add that to the image"
    )


def _connection(conn_id: str) -> Connection:
    try:
        connection: Connection = Connection.get(conn_id)
    except AirflowNotFoundException:
        raise UsageError(
            f"there is no Airflow Connection {conn_id!r}: add it, or set AIRFLOW_CONN_{conn_id.upper()}"
        ) from None
    return connection


def _address(connection: Connection) -> str | None:
    """Follows Airflow's HTTP hook: the host field may hold a full URL. If not, the schema field is the scheme."""
    if not connection.host:
        return None
    scheme = connection.schema if connection.schema in ("http", "https") else connection.conn_type
    host = (
        connection.host
        if "://" in connection.host
        else f"{scheme if scheme == 'https' else 'http'}://{connection.host}"
    )
    address = urlsplit(host)
    port = f":{connection.port}" if connection.port and not address.port else ""
    path = address.path or ("" if connection.schema in (None, "", "http", "https") else f"/{connection.schema}")
    return f"{address.scheme}://{address.netloc}{port}{path}"
