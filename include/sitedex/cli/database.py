"""The database that commands use: the user's own, else the private cluster."""

from sqlalchemy import Engine

from sitedex.inputs import environment
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.schema import open_database


def database_url() -> str:
    if url := environment.database_url():
        return url
    cluster = PrivateCluster(environment.home())
    cluster.start()
    return cluster.url()


def database() -> Engine:
    return open_database(database_url())
