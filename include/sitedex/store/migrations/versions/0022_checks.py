"""Saved queries, the brake on lost text, and each crawl's measure."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
