"""Remembers the pages that a site refuses, and overwrites the tokens and session ids that were stored."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
