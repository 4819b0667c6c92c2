"""Renames columns to the words that the code uses."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
