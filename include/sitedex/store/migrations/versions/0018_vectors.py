"""Marks the documents whose vectors must be made again."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
