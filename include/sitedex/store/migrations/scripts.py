"""Runs a file of SQL from a migration."""

from pathlib import Path

from alembic import context
from sqlalchemy import DDL


def routine_scripts() -> list[Path]:
    """The views and functions of every package, in the order of their files' numbers."""
    return sorted(Path(__file__).parents[2].glob("**/sql/*.sql"), key=lambda path: path.name)


def run_script(path: Path) -> None:
    if context.get_context().as_sql:
        context.get_context().impl.static_output(path.read_text("utf-8"))
    else:
        context.execute(DDL(path.read_text("utf-8").replace("%", "%%")))  # type: ignore[no-untyped-call]
