"""What sitedex reads from Airflow Connections."""

from urllib.parse import urlsplit

from airflow.providers.postgres.hooks.postgres import PostgresHook
from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo

from sitedex.errors import UsageError
from sitedex.inputs import environment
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
    try:
        connection: Connection = Connection.get(conn_id)
    except AirflowNotFoundException:
        raise UsageError(
            f"there is no Airflow Connection {conn_id!r}: add it, or set AIRFLOW_CONN_{conn_id.upper()}"
        ) from None
    return Login(conn_id, _address(connection), connection.login, connection.password)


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
