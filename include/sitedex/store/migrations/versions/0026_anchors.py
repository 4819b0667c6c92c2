"""Keeps the anchors of pages that have no content, and the anchor that a redirect names."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
