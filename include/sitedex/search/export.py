"""A portable copy of a site's documents. It is streamed, and is of one moment even while a crawl loads."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from sqlalchemy import Engine

from sitedex.errors import UsageError
from sitedex.store.queries import Queries

SQL = Queries(__file__)
_ROWS_AT_A_TIME = 50

Record = dict[str, Any]


def documents_of(engine: Engine, site: str) -> Iterator[Record]:
    with engine.connect().execution_options(yield_per=_ROWS_AT_A_TIME) as connection:
        rows = SQL.documents(connection, site=site).mappings()
        first = rows.fetchone()
        if first is None:
            raise UsageError(f"site {site!r} has no documents; `sitedex status` lists the sites")
        yield dict(first)
        yield from map(dict, rows)


def write_json_lines(documents: Iterable[Record], stream: BinaryIO) -> int:
    count = 0
    for document in documents:
        stream.write(msgspec.json.encode(document) + b"\n")
        count += 1
    return count


def write_sqlite(documents: Iterable[Record], path: Path) -> int:
    with closing(sqlite3.connect(path)) as catalogue, catalogue:
        catalogue.executescript(SQL.create_catalogue.sql)
        count = catalogue.executemany(SQL.add_to_catalogue.sql, map(_for_sqlite, documents)).rowcount
        catalogue.executescript(SQL.index_catalogue.sql)
    return count


def _for_sqlite(document: Record) -> Record:
    """SQLite's own functions read dates as ISO 8601 text, and lists as JSON."""
    return {
        name: msgspec.json.encode(value).decode() if isinstance(value, list | dict) else value
        for name, value in msgspec.to_builtins(document).items()
    }
