"""Named SQL queries, kept in a .sql file beside the module that runs them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from psycopg.types.json import Json
from sqlalchemy import Connection, CursorResult

Record = TypeVar("Record", bound=msgspec.Struct)

_HEADING = re.compile(r"^-- name: (\w+)$", re.MULTILINE)


@dataclass(frozen=True)
class Query:
    """One statement with psycopg's %(name)s placeholders."""

    sql: str

    def __call__(self, connection: Connection, /, **parameters: Any) -> CursorResult[Any]:
        return connection.exec_driver_sql(self.sql, parameters)

    def streamed(self, connection: Connection, /, **parameters: Any) -> CursorResult[Any]:
        """The server keeps the rows until they are read, so any number fit in memory. Close the result."""
        return connection.exec_driver_sql(self.sql, parameters, {"stream_results": True})

    def structs(self, connection: Connection, kind: type[Record], /, **parameters: Any) -> list[Record]:
        """The rows, with their columns matched to the fields by name."""
        return [msgspec.convert(row._asdict(), kind) for row in self(connection, **parameters)]

    def for_each(self, connection: Connection, rows: list[dict[str, Any]]) -> None:
        """Runs once for each row, in one round trip. Use it for rows with bytes; `records` is faster for others."""
        if rows:
            connection.exec_driver_sql(self.sql, rows)

    def copy(self, connection: Connection, rows: Iterable[Sequence[Any]]) -> None:
        """Feeds rows to a `copy … from stdin`."""
        driver: Any = connection.connection.driver_connection
        with driver.cursor() as cursor, cursor.copy(self.sql) as stream:
            for row in rows:
                stream.write_row(row)


class Queries:
    """`Queries(__file__).claim` is the statement under `-- name: claim` in the module's .sql file."""

    def __init__(self, path: str | Path) -> None:
        _, *parts = _HEADING.split(Path(path).with_suffix(".sql").read_text("utf-8"))
        self._queries = {name: Query(sql.strip()) for name, sql in zip(parts[::2], parts[1::2], strict=True)}

    def __getattr__(self, name: str) -> Query:
        try:
            return self._queries[name]
        except KeyError:
            raise AttributeError(name) from None


def records(rows: object) -> Json:
    """A batch as one parameter, for `json_to_recordset`."""
    return Json(rows, dumps=msgspec.json.encode)
