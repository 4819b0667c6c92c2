"""Runs a file of SQL from a migration."""

from pathlib import Path

from alembic import context
from sqlalchemy import DDL

from sitedex.store.constants import as_functions


def routine_scripts() -> list[Path]:
    """The constants, views and functions of every package, in the order of their files' numbers."""
    return sorted(Path(__file__).parents[2].glob("**/sql/[0-9]*"), key=lambda path: path.name)


def sql_of(path: Path) -> str:
    return as_functions(path) if path.suffix == ".toml" else path.read_text("utf-8")


def run_script(path: Path) -> None:
    sql = sql_of(path)
    if context.get_context().as_sql:
        context.get_context().impl.static_output(sql)
    else:
        context.execute(DDL(sql.replace("%", "%%")))  # type: ignore[no-untyped-call]
