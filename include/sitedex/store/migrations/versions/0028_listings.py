"""Keeps what a bucket's listing says of each object."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
