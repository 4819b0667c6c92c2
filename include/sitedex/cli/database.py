"""The database that commands use: the user's own, else the private cluster."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sqlalchemy import Engine

from sitedex.errors import UsageError
from sitedex.inputs import environment
from sitedex.local.postgres.cluster import PrivateCluster
from sitedex.store.upgrade import open_database

if TYPE_CHECKING:  # It loads an HTML parser, which a search does not need.
    from sitedex.config import Defaults

log = logging.getLogger(__name__)


def database_url() -> str:
    if url := environment.database_url():
        return url
    cluster = PrivateCluster(environment.home())
    cluster.start()
    return cluster.url()


def database() -> Engine:
    return open_database(database_url())


def prepare_for_embeddings(sites: Iterable["Defaults"]) -> None:
    """Gives the running private cluster pgvector if a site needs it. Without it, the documents are still loaded."""
    if any(site.embeddings for site in sites) and not environment.database_url():
        try:
            PrivateCluster(environment.home()).provide_pgvector()
        except UsageError as error:
            log.warning("%s", error)
