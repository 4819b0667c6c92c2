"""Indexes that spare the link report a reading of all pages."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
