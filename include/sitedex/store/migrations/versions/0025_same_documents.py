"""A document that would be loaded as it stands is left alone."""

from pathlib import Path

from sitedex.store.migrations.scripts import run_script

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    run_script(Path(__file__).with_suffix(".sql"))
