"""Sections, index keys that all sites share, and every other change to a table that searches read."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
