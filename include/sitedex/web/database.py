"""The pages' connections to the index database."""

from functools import lru_cache

from sqlalchemy import Engine

from sitedex.store.database import connect
from sitedex.store.upgrade import open_database


@lru_cache(maxsize=1)
def engine_for(url: str) -> Engine:
    open_database(url).dispose()  # Checks the schema, or migrates it.
    return connect(url, pre_ping=True)
