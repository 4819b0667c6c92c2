"""Overwrites the tokens and session ids that were stored, and drops the link texts of pages that have gone."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
