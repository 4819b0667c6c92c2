"""Grants by name, and where each role's change feed starts."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
